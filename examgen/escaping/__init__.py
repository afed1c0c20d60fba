"""Users' text as LaTeX that prints it and does nothing else."""
