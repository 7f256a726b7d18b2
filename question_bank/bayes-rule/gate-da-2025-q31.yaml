title: Which of three boxes?
source: GATE DA 2025, Q31
model: given
text: |
  A ball is drawn from one of three boxes. Box 1 is used with probability 1/2, box 2 with
  probability 1/6 and box 3 with probability 1/3. The share of white balls is 1/3 in box 1,
  2/3 in box 2 and 1/2 in box 3. The ball turns out to be white.
show_data: no
priors: {box 1: 1/2, box 2: 1/6, box 3: 1/3}
likelihoods:
  white: {box 1: 1/3, box 2: 2/3, box 3: 1/2}
ask: posterior
of: box 2
question: What is the probability that it came from box 2?
