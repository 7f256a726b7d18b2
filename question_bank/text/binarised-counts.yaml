title: Counting each word once a document
model: multinomial
item: post
text: A forum finds that whether a word occurs says more about a post's tone than how often it does.
documents: random
pools:
  friendly: [thanks, thanks, help, post]
  hostile: [wrong, wrong, help, post]
length: 3
observed: random
binarize: yes
smoothing: 1
decimals: 3
ask: posterior
of: hostile
difficulty: hard
