"""Reads scanned papers. It needs the packages of the extra `scan`."""
