title: Classifying from three columns
model: table
item: mushroom
text: A botany class has described some mushrooms from one wood and had them tested. The data is only an exercise, and no guide to eating.
data: |
  cap,ring,smell,kind
  flat,yes,mild,edible
  domed,no,mild,edible
  domed,yes,sharp,toxic
  flat,no,mild,edible
  domed,yes,mild,toxic
  flat,yes,sharp,toxic
  domed,no,sharp,edible
  domed,no,sharp,toxic
  flat,no,mild,edible
  domed,yes,sharp,toxic
  flat,yes,mild,edible
label: kind
observed: random
ask: class
