title: Format 2
seed: 31
layout: quiz
roster: class.csv
notation: {n: m}
questions:
  - {text: rules.md}
  - {id: kinds, points: 10}
