title: The price of dropping the assumption
model: shape
variables:
  k: {from: 2, to: 4}
  d: {from: 4, to: 10}
classes: k
features: d
values: 2
ask: joint-parameters
difficulty: medium
