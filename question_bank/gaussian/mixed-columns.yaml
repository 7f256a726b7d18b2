title: A table with a numeric column
model: table
item: student
variables:
  x: {from: 4, to: 7, step: 0.5}
text: A tutor notes each student's weekly hours of study, whether they came to the tutorials, and their result.
data: |
  study,tutorials,result
  6,yes,pass
  3,no,fail
  8,yes,pass
  5,no,fail
  10,no,pass
  4,yes,fail
label: result
numeric: [study]
observed: {study: x, tutorials: random}
ask: posterior
of: pass
difficulty: hard
