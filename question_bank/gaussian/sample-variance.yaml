title: Estimating a variance
model: gaussian
item: puppy
text: A vet has weighed young dogs of two breeds, in kilograms.
priors: equal
features:
  weight: {beagle: [random, random, random, random, random], spaniel: [random, random, random, random]}
ask: variance
of: random
difficulty: easy
