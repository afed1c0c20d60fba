"""Questions from other programs: a reader for each format, and one writer of question files."""
