title: A posterior with Laplace smoothing
model: table
item: plant
text: A nursery records where each cutting was kept, and whether it took root.
data: |
  light,soil,result
  shade,peat,rooted
  shade,sand,rooted
  dappled,peat,rooted
  sun,clay,failed
  dappled,sand,rooted
  sun,sand,failed
  dappled,clay,failed
  shade,peat,rooted
label: result
observed: random
smoothing: 1
decimals: 3
ask: posterior
of: random
