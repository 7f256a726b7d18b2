title: Generative against discriminative
model: concept
text: Compare Naive Bayes with logistic regression, as classifiers of features $x$ into two classes $y$.
statements:
  - say: Naive Bayes models the joint distribution $P(x, y)$ of the features and the class.
    holds: yes
    because: It learns $P(y)$ and $P(x \mid y)$, whose product is the joint. That is what makes it generative.
    group: naive
  - say: Naive Bayes is discriminative, since it predicts with $P(y \mid x)$.
    holds: no
    because: The name depends on what is modelled. It models $P(y)$ and $P(x \mid y)$, and derives the posterior from them.
    group: naive
  - say: Logistic regression models $P(y \mid x)$ directly, without modelling $P(x)$.
    holds: yes
    because: It takes the features as given. That is what makes it discriminative.
    group: logistic
  - say: Logistic regression estimates $P(x \mid y)$ and then applies Bayes' rule.
    holds: no
    because: It fits $P(y \mid x)$ directly.
    group: logistic
  - say: A trained Naive Bayes model can be used to draw new examples $x$.
    holds: yes
    because: Draw a class from the priors, then each feature from its likelihoods.
    group: naive
  - say: A trained logistic regression can tell how probable an input $x$ is.
    holds: no
    because: It has no model of the inputs, only of the class given an input.
    group: logistic
  - say: With binary features, both models have log odds that are linear in $x$.
    holds: yes
    because: In Naive Bayes each feature adds one fixed amount to the log odds when it goes from 0 to 1, just as a weight does.
    group: linear
  - say: Trained on the same binary data, the two must find the same boundary.
    holds: no
    because: Both boundaries are linear, but the weights are fitted to different aims and usually differ.
    group: linear
  - say: Logistic regression requires the features to be independent given the class.
    holds: no
    because: It assumes only the form of the posterior, and fits all its weights together.
  - say: Naive Bayes can handle an unknown feature by leaving out its factor.
    holds: yes
    because: Summing the joint over that feature's values turns its factor into 1.
  - say: Naive Bayes with categorical features needs gradient descent to be trained.
    holds: no
    because: Its maximum-likelihood estimates are relative frequencies, found by counting.
    group: training
  - say: Naive Bayes with categorical features can be trained in one pass over the data.
    holds: yes
    because: One pass collects all the counts that it needs.
    group: training
  - say: Linear discriminant analysis, like Naive Bayes, is a generative model.
    holds: yes
    because: Despite its name, it models the priors and a normal distribution of $x$ in each class.
    group: naive
