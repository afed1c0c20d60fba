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
      - generalization/test-reuse
      - generalization/k-fold
  - title: Regularization
    questions:
      - regularization/dropout
      - regularization/prior-penalty
  - title: Convolutional networks
    questions:
      - cnn/receptive-field
      - cnn/equivariance
      - cnn/conv1d
      - cnn/param-count
      - cnn/downsampling
      - cnn/upsampling
  - title: Residual networks
    questions:
      - stability/gradient-product
      - stability/residual-block
      - stability/batchnorm-concepts
  - title: Transformers
    questions:
      - transformers/bpe
      - transformers/param-count
      - transformers/positions
      - transformers/training
  - title: Graph networks
    questions:
      - graphs/tasks
      - graphs/gcn-layer
  - title: Reinforcement learning
    questions:
      - rl/value-iteration
      - rl/q-update
      - rl/reinforce
