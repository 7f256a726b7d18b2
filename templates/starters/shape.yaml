# Counting parameters: only the sizes matter.
title: How many parameters?
model: shape

# A variable is drawn afresh for each variant: from a range, or
# from a list.
variables:
  k: {from: 2, to: 6}
  d: {from: 3, to: 12}
  v: [2, 3, 4, 5]

# With a letter such as K in place of a size, the options become
# formulas.
classes: k
features: d
# One size for every feature, or a list with one entry a feature.
values: v

# Also try: table-entries, joint-parameters, statements.
ask: parameters
