# The probabilities are estimated by counting training rows.
title: Will the ferry sail?
model: table

# CSV text, as here, or the name of a CSV file. For rows that are
# drawn, write "data: random" and list each column's values under
# "columns".
data: |
  sky,wind,sea,sails
  clear,light,calm,yes
  clear,strong,choppy,yes
  cloudy,light,calm,yes
  cloudy,light,rough,yes
  foggy,light,calm,yes
  foggy,light,choppy,no
  foggy,strong,rough,no
  cloudy,strong,rough,no
# The column that holds the class.
label: sails

# random, or values such as {sky: clear, wind: random}.
observed: random
# 1 is Laplace smoothing. Leave it out for none.
smoothing: 1

# Also try: class, prior, likelihood, zero-count, smoothing-shift.
ask: posterior
of: random
