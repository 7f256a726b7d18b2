title: How far does smoothing move a posterior?
model: table
item: flight
text: A small airfield has records of a few flights.
data: random
columns: {wind: [calm, gusty], slot: [early, late], departure: [punctual, delayed]}
label: departure
rows: 8
observed: random
smoothing: 1
ask: smoothing-shift
of: delayed
