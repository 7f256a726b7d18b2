title: Two measurements at once
model: gaussian
item: shell
variables:
  x: {from: 21, to: 25}
  y: {from: 10, to: 14}
text: A collector sorts shells by length and width, in millimetres.
priors: random
features:
  length: {cockle: {mean: 20, sd: 2}, clam: {mean: 26, sd: 3}}
  width: {cockle: {mean: 14, sd: 2}, clam: {mean: 10, sd: 2}}
observed: {length: x, width: y}
ask: class
require: 0.03 < posterior(clam) < 0.97
difficulty: hard
