title: Own layout
course: Records
date: 2027-03-04
minutes: 60
instructions: Use a **pen**.
seed: 730194826650318274
roster: class.csv
spares: 1
paper: letter
preamble: \input{macros}
sections:
  - title: Our own
    questions:
      - products
      - {id: kinds, points: 12}
  - title: From the bank
    instructions: Show your working.
    questions:
      - cnn/param-count
      - {pick: 1, from: "optimization/*", tag: pool, points: 4}
