title: Will the match go ahead?
model: table
item: day
text: A cricket club has noted the conditions on past match days, and whether the match was played.
data: |
  sky,pitch,match
  clear,dry,played
  clear,damp,played
  cloudy,dry,played
  rainy,damp,cancelled
  cloudy,damp,cancelled
  clear,dry,played
  rainy,dry,played
  rainy,damp,cancelled
  cloudy,damp,played
  clear,damp,cancelled
  rainy,dry,cancelled
  cloudy,dry,played
label: match
observed: random
ask: posterior
of: random
