"""Question files, parsed and compiled once."""
