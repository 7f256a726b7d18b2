title: The loss when you may ask a person
model: given
item: cheque
variables:
  p: [0.1, 0.2, 0.3]
  a: [0.6, 0.7, 0.8]
  b: [0.1, 0.2]
  c: [0.4, 0.6, 0.7]
  d: [0.1, 0.2, 0.3]
  fraud: {from: 10, to: 20, step: 5}
  offence: {from: 5, to: 8}
  fee: [2, 3]
text: A bank can pay a doubtful cheque, refuse it, or refer it to a clerk. The clerk gets it right, for a fixed cost.
priors: {forged: p, genuine: 1 - p}
likelihoods:
  shaky signature: {forged: a, genuine: b}
  erasure: {forged: c, genuine: d}
observed: random
loss:
  pay: {forged: fraud, genuine: 0}
  refuse: {forged: 0, genuine: offence}
  refer: {forged: fee, genuine: fee}
ask: expected-loss
difficulty: hard
