"""Values: how they round, print, compare and are stored."""
