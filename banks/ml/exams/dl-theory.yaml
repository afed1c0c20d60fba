title: Theory Exam
course: Deep Learning
minutes: 240
instructions: No calculators or notes. Show your working, since a right method earns points.
sections:
  - title: Quick questions
    instructions: Keep each explanation to a few sentences.
    questions:
      - optimization/step-schedule
      - optimization/sgd-vs-second-order
      - stability/deep-gradients
      - generalization/double-descent
      - cnn/receptive-field
      - regularization/prior-penalty
  - title: Gradients
    questions:
      - backprop/softmax-jacobian
      - backprop/softmax-sgd
      - backprop/polynomial-unit
      - backprop/bilinear-softplus
      - dimred/nca-gradient
  - title: Sparse coding
    questions:
      - factorization/ista-step
      - factorization/dictionary-scale
      - factorization/sparse-geometry
  - title: Design and optimization
    questions:
      - cnn/design
      - optimization/update-directions
      - optimization/hessian-conditioning
