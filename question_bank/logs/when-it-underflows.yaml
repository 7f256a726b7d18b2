title: When does the product underflow?
model: given
item: signal
variables:
  p: [0.2, 0.3, 0.4]
  a: {from: 0.01, to: 0.09, step: 0.01}
  b: [0.002, 0.004, 0.005]
text: A monitor multiplies one more likelihood into its scores each time that it sees a spike.
priors: {faulty: p, normal: 1 - p}
likelihoods:
  spike: {faulty: a, normal: b}
ask: underflow
of: random
