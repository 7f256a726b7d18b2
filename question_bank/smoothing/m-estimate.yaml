title: A score with the m-estimate
model: table
item: bicycle
variables:
  m: [3, 4, 6]
text: A campus keeps records of parked bicycles.
data: |
  lock,place,fate
  cable,gate,stolen
  chain,shed,safe
  cable,street,stolen
  chain,gate,safe
  cable,shed,safe
  chain,street,stolen
  chain,shed,safe
  cable,street,stolen
  chain,street,safe
label: fate
observed: random
m_estimate: m
ask: score
of: random
difficulty: hard
