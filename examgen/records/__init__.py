"""The permanent records of what was built and what was printed."""
