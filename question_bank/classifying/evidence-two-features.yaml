title: How common is this combination?
model: given
item: visitor
text: A website notes whether each visitor arrives by a search and whether they use a phone.
classes: [buyer, browser]
priors: random
likelihoods: {search: random, phone: random}
observed: random
ask: evidence
decimals: 3
explanation: The features are independent only within a class, so $P(\mathbf{x})$ is a sum over the classes and not the product of each feature's overall probability.
