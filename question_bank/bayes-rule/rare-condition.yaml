title: A good test for a rare condition
model: given
variables:
  prevalence: [0.5%, 1%, 2%, 3%, 4%]
  sensitivity: [90%, 92%, 95%, 96%, 98%]
  specificity: [90%, 92%, 94%, 95%, 97%]
text: |
  A condition affects {{ prevalence|percent }} of adults. A test for it is positive for
  {{ sensitivity|percent }} of those who are ill (its sensitivity), and *negative* for
  {{ specificity|percent }} of those who are healthy (its specificity). An adult, picked at random, tests positive.
show_data: no
priors: {ill: prevalence, healthy: 1 - prevalence}
likelihoods:
  positive: {ill: sensitivity, healthy: 1 - specificity}
ask: posterior
of: ill
difficulty: medium
question: What is the probability that this adult is ill?
hint: A healthy adult tests positive with probability 1 − specificity. Now compare the true positives with all the positives.
explanation: |
  The false-positive rate used above is 1 − specificity = {{ 1 - specificity }}. It is small, but it
  applies to nearly everyone, so false alarms make up much of the total.
