"""Filled-in text and the ways it is written out."""
