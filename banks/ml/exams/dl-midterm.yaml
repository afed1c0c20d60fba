title: Midterm Exam
course: Deep Learning
minutes: 180
instructions: No calculators or notes. Show your working, since a right method earns points.
sections:
  - title: True or false
    instructions: No reasons are needed.
    questions:
      - generalization/model-selection
      - optimization/sgd-facts
      - generalization/deep-facts
  - title: Short answers
    instructions: Keep each explanation to a few sentences.
    questions:
      - generalization/early-stopping
      - networks/cross-entropy
      - networks/activation-critique
      - stability/preprocessing
      - stability/batchnorm
      - regularization/l1-vs-l2
      - regularization/dropout
      - optimization/adam
      - optimization/critical-points
  - title: Derivations
    questions:
      - regularization/weight-decay
      - optimization/momentum-unroll
      - backprop/twin-network
  - title: Proofs
    instructions: Justify every step.
    questions:
      - optimization/nesterov-equivalence
      - regularization/lse-bounds
