title: Final Exam
course: Deep Learning
minutes: 240
instructions: >
  No calculators or notes. Keep each explanation to a few sentences, and show your working in
  calculations.
sections:
  - title: Measuring performance
    questions:
      - generalization/error-sources
      - generalization/double-descent
      - generalization/model-selection
      - generalization/k-fold
  - title: Regularization
    questions:
      - regularization/methods
      - regularization/prior-penalty
  - title: Convolutional networks
    questions:
      - cnn/facts
      - cnn/motivation
      - cnn/equivariance
      - cnn/conv1d
      - cnn/param-count
      - cnn/downsampling
      - cnn/upsampling
  - title: Residual networks
    questions:
      - stability/deep-gradients
      - stability/residual-variance
      - stability/batchnorm-concepts
  - title: Transformers
    questions:
      - transformers/architecture
      - transformers/input-encoding
      - transformers/positions
      - transformers/training
  - title: Graph networks
    questions:
      - graphs/tasks
      - graphs/gcn-concepts
      - graphs/heads
  - title: Reinforcement learning
    questions:
      - rl/basics
      - rl/q-update
