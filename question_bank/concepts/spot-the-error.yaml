title: Spot the false claim about Naive Bayes
model: concept
type: mcq
pick: incorrect
difficulty: easy
statements:
  - say: The prior of a class is its probability before the features are seen.
    holds: yes
    because: The features then turn it into the posterior.
    group: prior
  - say: The prior of a class is its probability once the features are seen.
    holds: no
    because: That is the posterior. The prior comes before the evidence.
    group: prior
  - say: The likelihood is the probability of the features given the class.
    holds: yes
    because: It is $P(x \mid c)$.
    group: likelihood
  - say: The likelihood is the probability of the class given the features.
    holds: no
    because: That is the posterior. The likelihood is $P(x \mid c)$.
    group: likelihood
  - say: For one observation, the posteriors of the classes add up to 1.
    holds: yes
    because: The example belongs to exactly one class.
    group: sum
  - say: For one observation, the classes' likelihoods add up to 1.
    holds: no
    because: A feature can have likelihood 0.9 in each of two classes. Likelihoods add up to 1 over the observations, within a class.
    group: sum
  - say: Naive Bayes can be used with more than two classes.
    holds: yes
    because: It scores each class and picks the largest, however many there are.
  - say: Naive Bayes learns from examples whose classes are known.
    holds: yes
    because: It needs the labels to count within each class, so it is a supervised method.
    group: labels
  - say: Naive Bayes needs classes of equal size to learn from.
    holds: no
    because: Unequal classes simply give unequal priors.
    group: labels
  - say: One Naive Bayes model can mix categorical and numeric features.
    holds: yes
    because: Each feature contributes its own factor, a probability or a density.
  - say: The word naive refers to an assumption about the features.
    holds: yes
    because: They are assumed to be independent given the class.
    group: naive
  - say: The word naive refers to an assumption about the priors.
    holds: no
    because: It refers to the features, which are assumed to be independent given the class.
    group: naive
