# yaml-language-server: $schema=schemas/exam.json
title: Quiz 1
course: My course
# date: 2027-03-04
minutes: 30
instructions: Show your working. No calculators.
paper: a4  # or letter
# layout: quiz  # or exam, homework, answer-sheet
# pages: 4  # the most that a paper may have

# Keep the seed private: with the questions, it gives the keys away.
# In a copy of this file for another exam, delete the line, and the build adds a new one.
seed: @SEED@

variants: 4  # or, in place of this line, a named paper for each student:
# roster: class.csv

banks: [questions]  # your own folders; the bundled questions are on offer too
questions:  # `examgen list` shows the ids
  - example/line
  # - {id: cnn/param-count, points: 10}
  # - {pick: 2, from: "cnn/*", tag: calc, points: 6}
  # - {text: formulas.md}  # or {pdf: tables.pdf}, or {scratch: 1} for rough work
