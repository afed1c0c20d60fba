title: Midterm Exam
course: Introduction to Machine Learning
minutes: 75
pages: 8
instructions: No calculators or notes. Show your working, since a right method earns points.
sections:
  - title: Linear models
    questions:
      - linear/facts
      - linear/logistic-odds
      - linear/normal-equations
      - svm/slack
  - title: Neighbours and trees
    questions:
      - trees/read-tree
      - neighbours/knn-vote
      - trees/gini-threshold
  - title: Evaluation
    questions:
      - evaluation/confusion
      - generalization/k-fold
      - generalization/error-sources
