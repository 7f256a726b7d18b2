title: A log score in base 2
model: given
item: packet
variables:
  p: [1/2, 1/4, 1/8]
  a: [1/2, 1/4, 1/8]
  b: [1/4, 1/8, 1/16]
  c: [1/2, 1/4, 1/8]
text: A firewall adds logarithms instead of multiplying probabilities. Its probabilities for hostile packets are powers of 2, so you need no calculator.
priors: {hostile: p, benign: 1 - p}
likelihoods:
  odd port: {hostile: a, benign: 1/16}
  oversized: {hostile: b, benign: 1/32}
  fragmented: {hostile: c, benign: 1/16}
ask: log-score
of: hostile
base: 2
decimals: 0
tolerance: 0
difficulty: easy
