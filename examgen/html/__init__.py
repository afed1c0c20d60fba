"""Questions and keys as HTML, for web pages and for learning platforms."""
