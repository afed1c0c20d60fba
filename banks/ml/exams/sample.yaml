title: Sample Exam
course: Machine Learning
minutes: 60
instructions: No calculators or notes. Show your working, since a right method earns points.
variants: 4
sections:
  - title: Training and generalization
    questions:
      - generalization/early-stopping
      - optimization/learning-rate
      - regularization/facts
      - optimization/step-schedule
  - title: Models
    questions:
      - networks/forward-pass
      - cnn/param-count
      - networks/hypernetwork
      - rl/policy-evaluation
