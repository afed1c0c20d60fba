"""Machine-learning routines for question files to import. The engine does not use them."""
