"""What grading writes: the gradebook, uploads, feedback and the report."""
