title: What follows for this support ticket?
model: given
item: ticket
text: A help desk routes each ticket by whether it has a screenshot and whether it quotes an order number.
classes: [billing, delivery]
priors: random
likelihoods: {screenshot: random, order number: random}
observed: random
type: msq
