"""What any part of examgen may need: errors, limits, files, tables and workers."""
