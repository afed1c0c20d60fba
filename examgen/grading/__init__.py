"""From what students wrote to marks, a gradebook, feedback and a report."""
