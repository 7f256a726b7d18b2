title: The chance that a prediction is wrong
source: GATE DA 2025, Q35
model: given
priors: {y1: 1/3, y2: 2/3}
likelihoods:
  x: {y1: 3/4, y2: 1/4}
ask: misclassification
topic: errors
