"""`examgen show`: one instance of one question."""
