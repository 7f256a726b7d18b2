title: From a table of word counts
model: multinomial
item: abstract
variables:
  a: {from: 9, to: 19}
  b: {from: 0, to: 4}
  c: {from: 5, to: 12}
  d: {from: 1, to: 5}
  f: {from: 10, to: 24}
  g: {from: 3, to: 9}
text: A library shelves abstracts by counting three key words in them.
counts:
  biology: {cell: a, field: b, energy: g}
  physics: {cell: d, field: f, energy: c}
priors: random
observed: random
smoothing: 1
ask: posterior
of: random
decimals: 3
