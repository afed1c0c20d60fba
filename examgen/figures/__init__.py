"""Figures for questions, drawn from their values. docs/figures.md is the reference."""

from importlib import import_module
from typing import TYPE_CHECKING

from examgen.figures.model import Figure

if TYPE_CHECKING:
    from examgen.figures.diagrams.blocks import blocks
    from examgen.figures.diagrams.computation_graphs import computation_graph
    from examgen.figures.diagrams.graphs import node_graph, state_graph
    from examgen.figures.diagrams.grids import grid
    from examgen.figures.diagrams.networks import convolution, network
    from examgen.figures.in_a_row import side_by_side
    from examgen.figures.plots.plot import Plot
    from examgen.figures.plots.statistics import box_plot, box_summary, histogram

__all__ = [
    "Figure",
    "Plot",
    "blocks",
    "box_plot",
    "box_summary",
    "computation_graph",
    "convolution",
    "grid",
    "histogram",
    "network",
    "node_graph",
    "side_by_side",
    "state_graph",
]

# These are imported on first use, so that reading stored figures does not have to load numpy.
_MODULES = {
    "Plot": "plots.plot",
    "blocks": "diagrams.blocks",
    "box_plot": "plots.statistics",
    "box_summary": "plots.statistics",
    "computation_graph": "diagrams.computation_graphs",
    "convolution": "diagrams.networks",
    "grid": "diagrams.grids",
    "histogram": "plots.statistics",
    "network": "diagrams.networks",
    "node_graph": "diagrams.graphs",
    "side_by_side": "in_a_row",
    "state_graph": "diagrams.graphs",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
