title: New evidence about a network fault
model: given
item: outage
text: An engineer is tracing an outage to the router, the cable or the provider. The clues come one at a time.
classes: [router, cable, provider]
numbers: fractions
priors: random
likelihoods: {red light: random, packet loss: random}
observed: {red light: random}
then: {packet loss: random}
ask: update
of: random
difficulty: hard
