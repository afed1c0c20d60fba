title: Final Exam
course: Machine Learning
minutes: 210
instructions: No calculators or notes. Show your working, since a right method earns points.
sections:
  - title: True or false
    instructions: No reasons are needed.
    questions:
      - dimred/facts
      - linear/facts
      - probabilistic/facts
  - title: Concepts
    instructions: Keep each explanation to a few sentences.
    questions:
      - probabilistic/concepts
      - generalization/error-sources
  # Each pool holds questions of about the same length.
  - title: Neural networks
    questions:
      - backprop/scalar-chain
      - networks/hypernetwork
      - {pick: 1, from: [cnn/conv1d, cnn/param-count, cnn/receptive-field], points: 7}
  - title: Probabilistic models
    questions:
      - probabilistic/gaussian-mle
      - pick: 1
        from: [probabilistic/beta-bernoulli, probabilistic/gaussian-map]
        points: 7
  - title: Unsupervised learning
    questions:
      - {pick: 1, from: "dimred/*", tag: calc, points: 12}
      - {pick: 1, from: [clustering/gmm-e-step, clustering/gmm-m-step, clustering/soft-kmeans], points: 9}
      - clustering/em-bound
      - {pick: 1, from: [factorization/als-step, factorization/ista-step], points: 12}
  - title: Kernels
    questions:
      - kernels/blr-posterior
      - kernels/validity
      - kernels/psd-proof
      - {pick: 1, from: [kernels/acquisition, kernels/gp-posterior], points: 12}
  - title: Reinforcement learning
    questions:
      - {pick: 1, from: [rl/bandit, rl/policy-evaluation, rl/q-update, rl/returns], points: 8}
