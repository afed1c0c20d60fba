"""What was built and what was printed, kept for good."""
