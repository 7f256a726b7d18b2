title: A positive test
source: GATE DA 2026, Q57
model: given
text: A disease affects 30% of a population. A screening test comes back positive for 80% of the people who have the disease, and for 10% of those who do not. One person, picked at random, tests positive.
show_data: no
priors: {ill: 30%, healthy: 70%}
likelihoods:
  positive: {ill: 80%, healthy: 10%}
ask: posterior
of: ill
marks: 2
question: What is the probability that this person has the disease?
