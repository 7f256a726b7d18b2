title: The prior at which the decision flips
model: given
item: login
variables:
  p: [0.05, 0.1, 0.2]
  a: [0.6, 0.7, 0.8, 0.9]
  b: [0.1, 0.2, 0.3]
  c: [0.3, 0.4, 0.6, 0.7]
  d: [0.1, 0.2]
text: A security team wonders how common attacks must become before a login like this one is blocked.
priors: {attack: p, normal: 1 - p}
likelihoods:
  new location: {attack: a, normal: b}
  mistyped password: {attack: c, normal: d}
observed: {new location: yes, mistyped password: random}
ask: flip-prior
of: attack
