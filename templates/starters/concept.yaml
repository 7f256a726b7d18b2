# Four statements are drawn from this pool, and the student judges
# them.
title: What does Naive Bayes assume?
model: concept
# msq: one or more are true. mcq: exactly one is.
type: msq

# Statements of one group never appear together.
statements:
  - say: The features are taken to be independent within each class.
    holds: yes
    because: This lets the likelihood be written as a product.
    group: independence
  - say: The features are taken to be independent over all the data.
    holds: no
    because: Mixing the classes usually makes them dependent.
    group: independence
  - say: The priors must be equal.
    holds: no
    because: Each class has a prior of its own.
  - say: The posteriors of all the classes add up to 1.
    holds: yes
    because: Each score is divided by the sum of the scores.
  - say: There can be only two classes.
    holds: no
    because: Every class gets a score, however many there are.
  - say: Dividing by $P(x)$ never changes which class wins.
    holds: yes
    because: It is the same positive number for every class.
  - say: The class with the largest prior always wins.
    holds: no
    because: Strong evidence can outweigh a prior.
