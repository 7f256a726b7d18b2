title: Table entries as a formula
source: GATE DA sample paper
model: shape
classes: K
features: D
values: V
ask: table-entries
explanation: |
  The sample paper has no official key. Its options count every entry of the tables. Counting free
  parameters instead would give $KD(V-1) + K - 1$, so read which of the two a question wants.
