"""Reads handwritten numbers from answer boxes. docs/handwriting.md has the method and figures."""

from examgen.scanning.handwriting.frame import MARGIN_MM
from examgen.scanning.handwriting.reading import Reading, Verdict, read_boxes

__all__ = ["MARGIN_MM", "Reading", "Verdict", "read_boxes"]
