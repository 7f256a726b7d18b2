title: Linear or quadratic?
model: gaussian
item: sample
variables:
  v: [1, 4]
  w: [1, 4]
  a: {from: 3, to: 6}
  b: {from: 8, to: 11}
text: A mine tells ore from waste rock by a magnetic reading.
priors: random
features:
  reading: {waste: {mean: a, variance: v}, ore: {mean: b, variance: w}}
ask: boundary-shape
