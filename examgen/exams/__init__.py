"""Exam files and rosters, assembled into papers."""
