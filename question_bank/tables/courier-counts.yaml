title: Two hundred deliveries, as counts
model: table
item: delivery
text: A courier has summed up its delivery log.
data: deliveries.csv
label: arrival
observed: random
ask: posterior
of: late
