title: The full joint as a formula
model: shape
variables:
  v: {from: 2, to: 6}
classes: K
features: D
values: v
ask: joint-parameters
