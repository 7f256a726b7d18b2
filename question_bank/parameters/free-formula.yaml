title: Free parameters as a formula
model: shape
variables:
  k: {from: 3, to: 6}
  v: {from: 3, to: 6}
classes: k
features: D
values: v
ask: parameters
