"""Figures for questions, drawn from their values. docs/figures.md is the reference."""

from examgen.figures.model import Figure

__all__ = ["Figure"]
