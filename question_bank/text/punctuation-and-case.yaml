title: Capitals and punctuation
model: multinomial
item: comment
text: A hotel sorts its guests' comments.
documents:
  praise: ["Clean room, great view!", "GREAT staff. Great room."]
  complaint: ["Noisy room; rude staff.", "Noisy, noisy street!", "No view."]
observed: Great view... NOISY room?
priors: random
smoothing: 1
decimals: 3
ask: posterior
of: random
