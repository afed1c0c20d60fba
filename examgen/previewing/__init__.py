"""A local page for browsing and trying questions while they are written."""
