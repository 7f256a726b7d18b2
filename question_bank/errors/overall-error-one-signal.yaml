title: The error rate of a one-sensor alarm
model: given
item: pump
variables:
  p: {from: 0.25, to: 0.45, step: 0.05}
  hit: {from: 0.7, to: 0.9, step: 0.1}
  false_alarm: {from: 0.05, to: 0.2, step: 0.05}
text: A technician judges a pump only by whether it rattles.
priors: {worn: p, sound: 1 - p}
likelihoods:
  rattle: {worn: hit, sound: false_alarm}
ask: bayes-error
decimals: 3
