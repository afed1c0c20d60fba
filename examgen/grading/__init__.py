"""From a class's responses to its marks, with carried errors and overrides."""
