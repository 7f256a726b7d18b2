title: Claims about a three-way diagnosis
model: given
item: plant
text: A farm adviser diagnoses a sick plant from the colour of its leaves and the presence of spotting.
classes: [blight, mites, drought]
priors: random
likelihoods:
  colour: [yellow, brown, green]
  spotting: random
observed: random
type: msq
difficulty: hard
