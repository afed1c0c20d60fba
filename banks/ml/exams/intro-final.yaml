title: Final Exam
course: Introduction to Machine Learning
minutes: 120
pages: 14
instructions: No calculators or notes. Show your working, since a right method earns points.
sections:
  - title: True or false
    instructions: No reasons are needed.
    questions:
      - trees/ensemble-facts
      - probabilistic/facts
      - dimred/facts
  - title: Classification
    questions:
      - probabilistic/bayes-classifier
      - linear/logistic-step
      - svm/hard-margin
      - trees/information-gain
  - title: Evaluation
    questions:
      - evaluation/roc
      - evaluation/leakage
  - title: Neural networks
    questions:
      - generalization/early-stopping
      - networks/forward-pass
  - title: Unsupervised learning
    questions:
      - clustering/kmeans-step
      - dimred/pca
