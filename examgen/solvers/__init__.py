"""Machine-learning routines for question files to import. The engine never does."""
