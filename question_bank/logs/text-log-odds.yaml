title: Log odds of a text, in base 10
model: multinomial
item: line
text: A scholar asks which of two poets wrote a line, using only the words that both are fond of.
documents: random
pools:
  elder: [moon, moon, moon, river, night]
  younger: [rain, rain, rain, river, night]
observed: random
observed_length: 2
priors: random
smoothing: 1
ask: log-odds
of: elder
base: 10
decimals: 3
