title: Claims about a text classifier
model: multinomial
item: note
text: A notes app guesses whether a note belongs to work or home.
documents: random
pools:
  work: [report, report, call, plan]
  home: [milk, milk, call, plan]
observed: random
observed_length: 2
smoothing: 1
type: msq
