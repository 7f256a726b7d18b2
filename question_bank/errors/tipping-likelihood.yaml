title: The likelihood at which the decision flips
model: given
item: subscriber
text: A streaming service is unsure of one number in its model of who stays, and asks how much that number matters.
classes: [leaves, stays]
priors: random
likelihoods: {discount: random, family plan: random}
observed: {discount: yes, family plan: random}
ask: flip-likelihood
feature: discount
of: random
difficulty: hard
