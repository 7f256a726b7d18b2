title: How likely is the filter to be wrong?
model: given
classes: [spam, ham]
priors: random
likelihoods: {free: random, link: random, urgent: random}
observed: random
ask: misclassification
