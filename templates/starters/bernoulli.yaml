# Text, where each word of the vocabulary is either present or
# absent.
title: Praise or complaint?
model: bernoulli

# The training documents of each class.
documents:
  praise: [quick tasty, tasty fresh, quick tasty cold, fresh]
  complaint: [cold late, late, quick cold]

# A text to classify, such as "tasty but late", or random.
observed: random
# 1 is Laplace smoothing.
smoothing: 1

# Also try: class, score, likelihood, log-odds.
ask: posterior
of: random
