"""Figures for questions, drawn from their values. docs/figures.md is the reference."""

from importlib import import_module
from typing import TYPE_CHECKING

from examgen.figures.model import Figure

if TYPE_CHECKING:
    from examgen.figures.chains import blocks
    from examgen.figures.computations import computation_graph
    from examgen.figures.graphs import node_graph, state_graph
    from examgen.figures.grids import grid
    from examgen.figures.networks import convolution, network
    from examgen.figures.plots import Plot
    from examgen.figures.rows import side_by_side

__all__ = [
    "Figure",
    "Plot",
    "blocks",
    "computation_graph",
    "convolution",
    "grid",
    "network",
    "node_graph",
    "side_by_side",
    "state_graph",
]

# Drawing needs numpy, which a command that only reads stored figures should not wait for.
_HOMES = {
    "Plot": "plots",
    "blocks": "chains",
    "computation_graph": "computations",
    "convolution": "networks",
    "grid": "grids",
    "network": "networks",
    "node_graph": "graphs",
    "side_by_side": "rows",
    "state_graph": "graphs",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
