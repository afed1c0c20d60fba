"""The text of a question with its values filled in, and how it is written as LaTeX or HTML."""
