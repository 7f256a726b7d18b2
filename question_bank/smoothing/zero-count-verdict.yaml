title: Does smoothing change the prediction?
model: table
item: day
variables:
  alpha: [0.1, 0.5, 1]
text: An angler keeps a diary of days by the river.
data: |
  bait,water,time,catch
  worm,clear,dawn,good
  fly,muddy,noon,poor
  fly,clear,dawn,good
  bread,muddy,dawn,poor
  fly,muddy,dawn,good
  worm,clear,noon,good
  fly,clear,noon,poor
  fly,clear,dawn,good
  bread,muddy,noon,poor
  fly,clear,dawn,good
  fly,muddy,noon,poor
label: catch
observed: random
smoothing: alpha
ask: zero-count
