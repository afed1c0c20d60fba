"""Plots of functions and data on one pair of axes."""
