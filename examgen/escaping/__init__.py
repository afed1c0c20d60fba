"""Turns users' text into LaTeX that prints the text and cannot run commands."""
