title: A second opinion
model: given
variables:
  p: [5%, 10%, 15%, 20%]
  a: [80%, 90%]
  a0: [10%, 20%, 25%]
  b: [70%, 75%, 95%]
  b0: [5%, 15%, 30%]
text: |
  Of the wells in a district, {{ p|percent }} are polluted. A paper strip changes colour for {{ a|percent }} of
  polluted wells and for {{ a0|percent }} of clean ones. A meter gives a warning for {{ b|percent }} of polluted wells and
  for {{ b0|percent }} of clean ones. Given the state of a well, the two tests are independent.

  At a well picked at random, the strip changes colour. The meter is then fetched, and it gives a warning too.
show_data: no
priors: {polluted: p, clean: 1 - p}
likelihoods:
  strip: {polluted: a, clean: a0}
  meter: {polluted: b, clean: b0}
observed: {strip: yes}
then: {meter: yes}
ask: update
of: polluted
question: After both tests, what is the probability that the well is polluted?
