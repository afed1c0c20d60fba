title: Homework on Linear Models
course: Introduction to Machine Learning
minutes: 70
layout: homework
instructions: Answer on your own paper, and show your working. Your numbers differ from those of other students.
questions:
  - linear/ridge
  - linear/perceptron-bound
  - linear/logistic-convexity
  - svm/dual
