"""`examgen check` makes many draws of each question, to find its faults before students do."""
