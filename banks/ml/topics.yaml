# The full name of each folder, for searches and for `examgen compose`.
names:
  backprop: Backpropagation
  clustering: Clustering and mixture models
  cnn: Convolutional neural networks
  code: Reading and writing code
  dimred: Dimensionality reduction
  evaluation: Evaluating classifiers
  factorization: Matrix factorization and sparse coding
  generalization: Generalization and model selection
  generative: Generative models
  graphical: Probabilistic graphical models
  graphs: Graph neural networks
  kernels: Kernel methods
  language: Language models and natural language processing
  linear: Linear and logistic regression
  neighbours: Nearest neighbours, or nearest neighbors
  networks: Feedforward neural networks
  optimization: Optimization and gradient descent
  probabilistic: Probabilistic modelling
  regularization: Regularization
  rl: Reinforcement learning
  sequences: Sequence models and recurrent neural networks
  shift: Distribution shift and transfer learning
  stability: Initialization, normalization and stable training
  svm: Support vector machines
  theory: Information theory and learning theory
  transformers: Transformers and attention
  trees: Decision trees and ensembles
  vision: Computer vision
