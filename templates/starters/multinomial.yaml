# Text, where every occurrence of a word counts.
title: Sport or cooking?
model: multinomial

# Each variant's documents are drawn from these pools. For your
# own, remove "pools" and write: documents: {sport: [goal team
# goal, team wins], …}
documents: random
pools:
  sport: [goal, team, match, hot]
  cooking: [oven, salt, hot, team]

# A text to classify, or random. Unknown words are dropped.
observed: random
# 1 is Laplace smoothing.
smoothing: 1

# Also try: class, likelihood, log-score, log-odds.
ask: posterior
of: sport
