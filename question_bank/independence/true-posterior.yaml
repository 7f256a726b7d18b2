title: A posterior with no assumption
model: joint
item: day
text: A weather station has measured how often cloud and wind come together on wet and dry days.
classes: [wet, dry]
priors: random
features: [cloud, wind]
joint: dependent
observed: random
ask: true-posterior
of: random
difficulty: easy
