title: Features with different numbers of values
model: shape
text: A survey's questions offer different numbers of answers, and each answer is used as a feature.
classes: random
values: [random, random, random, random]
ask: parameters
difficulty: medium
