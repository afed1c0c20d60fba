"""`examgen build`: papers, keys and answer tables."""
