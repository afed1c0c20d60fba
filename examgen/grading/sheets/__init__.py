"""Reads a typed sheet of responses, and finds the paper that each row belongs to."""
