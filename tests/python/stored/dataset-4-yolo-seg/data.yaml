train: images/train
val: images/val
names:
  0: "crate"
  1: "cadre: \"à trou\""
  2: "die"
