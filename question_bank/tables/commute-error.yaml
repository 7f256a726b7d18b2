title: Three classes and an unknown column
model: table
item: commuter
text: A town asks commuters how they travel to work.
data: commuters.csv
label: travel
observed: {distance: random, luggage: random}
ask: misclassification
topic: tables
difficulty: hard
