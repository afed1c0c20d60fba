"""One question with one set of values: draw, solve, check."""
