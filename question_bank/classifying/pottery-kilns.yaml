title: Three kilns, in fractions
model: given
item: fragment
text: An archaeologist traces pottery fragments to one of three kilns by the colour of the clay and the presence of a glaze.
classes: [north, east, south]
numbers: fractions
priors: random
likelihoods:
  clay: [red, grey, buff]
  glaze: random
observed: random
ask: posterior
of: random
difficulty: medium
