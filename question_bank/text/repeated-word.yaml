title: A word that comes twice
model: multinomial
item: query
variables:
  alpha: [0.5, 1, 2]
text: A search engine guesses whether a query is about animals or programming.
documents:
  animals: [python snake bite, snake zoo, python zoo snake]
  programming: [python code bug, code code python]
observed: python python code
priors: random
smoothing: alpha
decimals: 4
ask: score
of: random
