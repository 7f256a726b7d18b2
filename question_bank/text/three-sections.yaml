title: Three classes of recipe
model: multinomial
item: recipe
text: A cookery site files recipes by the main ingredients that they mention.
documents: random
pools:
  soup: [stock, stock, onion, butter]
  cake: [sugar, sugar, flour, butter]
  bread: [flour, flour, yeast, butter]
per_class: 2
observed: random
observed_length: 2
smoothing: 1
decimals: 3
ask: misclassification
topic: text
difficulty: hard
