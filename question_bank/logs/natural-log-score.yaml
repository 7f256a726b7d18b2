title: A score as a sum of logarithms
model: given
item: photo
text: A photo library guesses where a picture was taken from the things that it shows.
classes: [town, country]
priors: random
likelihoods: {tree: random, car: random, animal: random}
observed: random
ask: log-score
of: random
difficulty: medium
