title: Is the review positive?
model: multinomial
item: review
text: A cinema sorts short reviews by their tone.
documents: random
pools:
  positive: [great, great, fun, plot, cast]
  negative: [dull, dull, slow, plot, cast]
observed: random
observed_length: 2
smoothing: 1
decimals: 3
ask: posterior
of: positive
