title: The likelihood of one word
model: multinomial
item: headline
text: A news site files headlines by section, using a few key words from each.
documents: random
pools:
  sport: [goal, goal, team, win, record]
  business: [bank, bank, profit, team, record]
observed: random
observed_length: 1
smoothing: 1
ask: likelihood
feature: random
of: random
difficulty: easy
