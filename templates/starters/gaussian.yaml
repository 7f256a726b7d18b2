# Each feature is normally distributed within each class.
title: Lemon or lime?
model: gaussian

variables:
  x: {from: 5, to: 9, step: 0.5}

# {class: p}, equal or random.
priors: {lemon: random, lime: random}
# For each class: {mean, variance}, {mean, sd}, training values,
# or random.
features:
  length:
    lemon: {mean: 9, variance: 4}
    lime: {mean: 6, variance: 1}
observed: {length: x}

# Also try: class, score, boundary, boundary-shape, lda-weight.
ask: posterior
of: lemon
item: fruit
