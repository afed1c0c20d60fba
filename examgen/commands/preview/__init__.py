"""`examgen preview`: a local page for trying questions while they are written."""
