title: A value that no row has
model: table
item: visit
variables:
  alpha: [0.5, 1, 2, 3]
text: A site's visitors use a phone, a laptop or a tablet. No tablet has turned up in the records so far, but it counts as a third value of the feature.
data: |
  device,source,result
  phone,advert,left
  laptop,search,joined
  phone,search,left
  laptop,advert,left
  phone,advert,left
  phone,search,joined
  laptop,search,left
  laptop,advert,joined
  phone,advert,left
  phone,advert,left
label: result
columns: {device: [phone, laptop, tablet]}
observed: {device: tablet, source: random}
smoothing: alpha
ask: posterior
of: random
difficulty: hard
