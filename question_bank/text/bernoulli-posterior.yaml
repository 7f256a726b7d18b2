title: When absent words count too
model: bernoulli
item: email
text: A spam filter watches for a handful of words. Wanted mail is called ham.
documents: random
pools:
  spam: [prize, prize, claim, today]
  ham: [agenda, agenda, today, claim]
observed: random
observed_length: 2
smoothing: 1
decimals: 3
ask: posterior
of: spam
difficulty: hard
