"""The papers of an exam in other formats."""
