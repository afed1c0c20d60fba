"""Simulated handwriting, and the training of the network that reads it."""
