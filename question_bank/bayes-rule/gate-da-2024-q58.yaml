title: Turning a conditional probability round
source: GATE DA 2024, Q58
model: given
text: |
  Two events $T$ and $S$ have $P(\neg T) = 0.6$, $P(S \mid T) = 0.3$ and $P(S \mid \neg T) = 0.6$,
  where $\neg T$ means that $T$ does not happen.
show_data: no
priors: {T: 0.4, ¬T: 0.6}
likelihoods:
  S: {T: 0.3, ¬T: 0.6}
ask: posterior
of: T
marks: 2
question: Find $P(T \mid S)$.
explanation: The prior of $T$ is not given outright. It is $1 - P(\neg T) = 0.4$.
