"""Papers as tables, LaTeX, web pages and LMS files."""
