title: The Bayes error over four observations
model: given
item: seed
text: A seed merchant sorts two varieties of bean by whether a seed has a stripe and whether it has a wrinkle.
classes: [climbing, dwarf]
priors: random
likelihoods: {stripe: random, wrinkle: random}
ask: bayes-error
decimals: 3
difficulty: hard
