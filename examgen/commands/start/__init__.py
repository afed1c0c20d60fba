"""`examgen init` and `examgen new`: first files that work as they are."""
