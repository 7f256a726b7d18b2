title: What Naive Bayes makes of a joint table
model: joint
item: basket
text: A grocer has measured how often bread and jam are bought together, by two kinds of shopper.
classes: [family, single]
priors: random
features: [bread, jam]
joint: dependent
observed: random
ask: posterior
of: random
