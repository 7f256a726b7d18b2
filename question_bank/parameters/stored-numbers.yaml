title: How many numbers are stored?
model: shape
text: A small device keeps a classifier's tables in memory exactly as they are printed.
classes: random
features: random
values: random
ask: table-entries
