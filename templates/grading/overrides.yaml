# Your decisions about marks. `examgen grade` reads this file every time and never changes it.
# Remove the `# ` before the lines that you need.

# Set one student's mark. The part is numbered as on that student's own paper.
# marks:
#   - {student: "00913", part: 2b, points: 1.5, note: Right method but a wrong sign.}

# Accept another answer. Questions go by their ids, which the report shows.
# accept:
#   - {question: cnn/param-count, part: b, formula: "weights", note: Biases were not mentioned.}
#   - {question: cnn/param-count, part: a, variant: "002", answer: "27", points: 1}
#   - {question: cnn/facts, part: a, option: more filters}

# Leave a question, or one part of it, out of the totals.
# drop:
#   - {question: cnn/param-count, part: c}

# Or give everyone its points.
# full_marks:
#   - cnn/facts
