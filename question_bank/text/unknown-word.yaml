title: A word that was never seen
model: multinomial
item: message
text: A phone sorts short messages into two folders.
documents: random
pools:
  offers: [sale, sale, free, today, call]
  friends: [dinner, dinner, movie, today, call]
observed: random
observed_length: 2
unknown_words: [tomorrow, please, hello]
smoothing: 1
ask: class
