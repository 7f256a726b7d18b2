title: A prior from the rows
model: table
item: customer
text: A café notes the time of each visit and what was ordered.
data: random
columns: {time: [morning, afternoon], drink: [tea, coffee, juice]}
label: drink
variables:
  n: {from: 9, to: 14}
rows: n
ask: prior
of: random
difficulty: easy
