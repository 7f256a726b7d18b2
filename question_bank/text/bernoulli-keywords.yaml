title: A Bernoulli model with chosen words
model: bernoulli
item: report
text: A city passes residents' reports to the right department, looking only at three key words.
documents:
  roads: [deep hole in the street, street light is out, water fills a hole in the street, hole near the school]
  plumbing: [water leak in the street, no water since noon, leak under the sink]
vocabulary: [hole, street, water]
observed: random
observed_length: 2
smoothing: 1
ask: likelihood
of: random
