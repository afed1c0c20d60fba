"""`examgen practice`: a site on which students try questions."""
