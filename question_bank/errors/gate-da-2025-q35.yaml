title: The chance that a prediction is wrong
source: GATE DA 2025, Q35
model: given
text: |
  A classifier chooses between the classes y1 and y2, whose priors are 1/3 and 2/3. For one input $x$, the likelihood is 3/4
  under y1 and 1/4 under y2. The classifier predicts the class with the larger posterior.
show_data: no
priors: {y1: 1/3, y2: 2/3}
likelihoods:
  x: {y1: 3/4, y2: 1/4}
ask: misclassification
question: What is the probability that it misclassifies $x$?
marks: 1
