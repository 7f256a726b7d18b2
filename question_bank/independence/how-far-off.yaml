title: How far off is Naive Bayes?
model: joint
item: car
text: A garage knows that a squeal and a judder tend to be related, whichever part is worn.
classes: [brakes, bearings]
priors: random
features: [squeal, judder]
joint: dependent
observed: random
ask: naive-gap
of: random
