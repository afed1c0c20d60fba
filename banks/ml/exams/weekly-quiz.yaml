title: Quiz on Classifiers
course: Introduction to Machine Learning
minutes: 15
layout: quiz
pages: 2
instructions: No calculators or notes.
questions:
  - evaluation/rare-class
  - evaluation/cost-threshold
  - svm/hyperparameters
