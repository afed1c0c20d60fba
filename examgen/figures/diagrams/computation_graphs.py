"""Computational graphs: acyclic, laid out in layers."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from examgen.figures import arguments, fitting, geometry
from examgen.figures.diagrams.layering import Layering
from examgen.figures.diagrams.nodes import (
    DIRECTIONS,
    Node,
    oriented,
    read_edges,
    read_nodes,
    trimmed,
)
from examgen.figures.model import Figure, Point
from examgen.figures.surface import Surface, stretched_to_fit
from examgen.figures.text import Text

_LONGEST_GAP, _SHORTEST_GAP = 30.0, 15.0
_SLIGHTLY_TOO_WIDE = 1.15  # shrinking this much looks better than turning the graph


def computation_graph(
    edges: Iterable[Iterable[Any]],
    *,
    alt: str = "",
    nodes: Iterable[Any] | None = None,
    labels: Any = None,
    notes: Any = None,
    boxes: Any = None,
    shade: Any = None,
    direction: str | None = None,
) -> Figure:
    """A directed acyclic graph. It runs to the right if that fits the page, else down."""
    alt = arguments.alt_text(alt)
    names, links = read_edges(edges, nodes)
    units, beside = read_nodes(names, labels, notes, shade, boxes)
    pairs = [(names.index(source), names.index(target)) for source, target, _ in links]
    layering = Layering([str(name) for name in names], pairs)
    graph = _Graph(layering, units, [label for _, _, label in links], beside)
    if direction is None:
        fits = graph.length("right", _SHORTEST_GAP) <= _SLIGHTLY_TOO_WIDE * fitting.MAX_WIDTH
        direction = "right" if fits else "down"
    flow = arguments.one_of(direction, DIRECTIONS, "direction")
    return stretched_to_fit(lambda stretch: graph.draw(flow, stretch)).finish(alt)


@dataclass
class _Graph:
    _layering: Layering
    _units: list[Node]
    _labels: list[Text]
    _notes: list[Text]

    def _size(self, node: int, direction: str) -> Point:
        """A node's size along the flow and across it."""
        if node >= len(self._units):
            return 0.0, 0.0
        unit = self._units[node]
        return (unit.width, unit.height) if direction == "right" else (unit.height, unit.width)

    def _bands(self, direction: str, gap: float) -> tuple[list[float], list[float]]:
        """The thickness of each layer, and the gap after it."""
        layers = self._layering.layers
        bands = [max(self._size(n, direction)[0] for n in layer) for layer in layers]
        gaps = [gap] * len(bands)
        for route, label in zip(self._layering.routes, self._labels, strict=True):
            if label and len(route) == 2:
                depth = self._layering.depth[route[0]]
                need = label.width if direction == "right" else label.height
                gaps[depth] = max(gaps[depth], need + 14)
        return bands, gaps[:-1]

    def length(self, direction: str, gap: float) -> float:
        return sum(map(sum, self._bands(direction, gap)))

    def draw(self, direction: str, stretch: float) -> Surface:
        layering, units = self._layering, self._units
        room = fitting.MAX_WIDTH - 4 if direction == "right" else 0.6 * fitting.MAX_HEIGHT
        spare = (room - self.length(direction, _SHORTEST_GAP)) / len(layering.layers)
        gap = _SHORTEST_GAP + max(0.0, min(_LONGEST_GAP * stretch - _SHORTEST_GAP, spare))
        bands, gaps = self._bands(direction, gap)
        starts = [0.0, *accumulate(band + gap for band, gap in zip(bands, gaps, strict=False))]
        noted = max(note.height if direction == "right" else note.width for note in self._notes)

        def apart(a: int, b: int) -> float:
            sizes = self._size(a, direction)[1], self._size(b, direction)[1]
            return sum(sizes) / 2 + (13 if any(sizes) else 9) * stretch + noted * any(sizes)

        offsets = layering.offsets(apart)

        def position(node: int, share: float = 0.5) -> Point:
            depth = layering.depth[node]
            return oriented(starts[depth] + share * bands[depth], offsets[node], direction)

        surface, labelled = Surface(), []
        for index, unit in enumerate(units):
            unit.at = position(index)
        for route, label in zip(layering.routes, self._labels, strict=True):
            first, *bends, last = route
            ends = units[first], units[last]
            others = [unit for unit in units if unit not in ends]
            # The last of these routes bends only between layers, so it cannot cross a node.
            gates = [position(node, share) for node in bends for share in (0, 1)]
            ways = [
                ([position(node) for node in bends], 22.0),
                (gates, 8.0),
                ([position(first, 1), *gates, position(last, 0)], 4.0),
            ]
            for way, radius in ways:
                path = geometry.rounded(
                    geometry.simplified([position(first), *way, position(last)]), radius
                )
                reach = geometry.bounds(path)
                near = [u for u in others if geometry.holds(reach, u.at, u.width + u.height)]
                if not any(unit.blocks(path) for unit in near):
                    break
            path, owner = trimmed(path, *ends), surface.new_owner()
            surface.arrow(path, owner=owner)
            labelled.append((label, path, owner))
        for unit in units:
            unit.draw(surface)
        for label, path, owner in labelled:
            surface.label_path(label, path, owner)
        for unit, note in zip(units, self._notes, strict=True):
            unit.annotate(surface, note, math.pi / 2 if direction == "right" else 0.0)
        return surface
