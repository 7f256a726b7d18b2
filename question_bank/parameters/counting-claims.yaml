title: Claims about a model's size
model: shape
classes: random
features: random
values: random
type: msq
