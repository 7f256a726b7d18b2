title: A word that comes twice
model: multinomial
item: query
variables:
  alpha: [0.5, 1, 2]
text: A search engine guesses whether a query is about animals or programming.
documents: random
pools:
  animals: [python, python, snake, snake, zoo]
  programming: [python, python, code, code, bug]
length: 3
observed: python python code
vocabulary: [python, snake, zoo, code, bug]
priors: random
smoothing: alpha
decimals: 4
ask: score
of: random
