title: The chance of error with three classes
model: given
item: parcel
text: A depot's scanner guesses what a parcel holds from whether it has padding and whether it rattles.
classes: [books, clothes, gadgets]
priors: random
likelihoods: {padding: random, rattle: random}
observed: random
ask: misclassification
difficulty: medium
