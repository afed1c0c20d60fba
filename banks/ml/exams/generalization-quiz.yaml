title: Quiz on Generalization
course: Deep Learning
minutes: 120
instructions: No calculators or notes. Keep each explanation to a few sentences.
sections:
  - title: Generalization
    questions:
      - generalization/bias-variance
      - generalization/error-sources
      - generalization/double-descent
      - generalization/test-reuse
  - title: Distribution shift
    questions:
      - shift/learning-settings
      - shift/covariate-weights
      - shift/label-weights
  - title: Stable training
    questions:
      - optimization/learning-rate
      - stability/gradient-product
      - stability/xavier
      - stability/symmetry
