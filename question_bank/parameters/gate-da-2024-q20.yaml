title: Parameters for K binary attributes
source: GATE DA 2024, Q20
model: shape
classes: 2
features: K
values: 2
ask: parameters
marks: 1
