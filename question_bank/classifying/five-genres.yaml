title: The best of five genres
model: given
item: track
text: A music service tags tracks by whether they have singing and drumming.
classes: [folk, jazz, rock, pop, ambient]
numbers: twentieths
priors: random
likelihoods: {singing: random, drumming: random}
observed: random
ask: class
difficulty: medium
