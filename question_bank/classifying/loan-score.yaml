title: A score before normalising
model: given
item: applicant
variables:
  p: {from: 0.1, to: 0.3, step: 0.05}
  a: [0.2, 0.3, 0.4]
  b: [0.6, 0.7, 0.8]
  c: [0.6, 0.7, 0.8]
  d: [0.1, 0.2, 0.3]
text: A lender asks whether an applicant has a salary and whether they are already in debt.
priors: {defaults: p, repays: 1 - p}
likelihoods:
  salary: {defaults: a, repays: b}
  debt: {defaults: c, repays: d}
observed: random
ask: score
of: random
