title: Which of four birds?
model: given
item: bird
text: A birdwatching app tells four kinds of garden bird apart by where a bird is seen and whether it is in a flock.
classes: [sparrow, myna, bulbul, robin]
priors: random
likelihoods:
  place: [ground, hedge, treetop]
  flock: random
observed: random
ask: class
difficulty: medium
