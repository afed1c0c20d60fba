"""`examgen init` and `examgen new` write starter files that work without any edits."""
