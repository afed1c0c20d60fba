"""Class lists, as typed or as exported by a learning platform."""
