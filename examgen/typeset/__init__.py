"""Papers to LaTeX to PDF."""
