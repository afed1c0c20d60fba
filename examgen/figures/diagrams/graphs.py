"""State graphs (directed, with loops) and node graphs (undirected)."""

import math
from collections.abc import Iterable
from itertools import combinations
from typing import Any

from examgen.figures import arguments, fitting, geometry
from examgen.figures.diagrams.node_positions import spread
from examgen.figures.diagrams.nodes import Node, chosen, read_edges, read_nodes, trimmed
from examgen.figures.geometry import heading, step
from examgen.figures.label_positions import around
from examgen.figures.model import Figure, Point
from examgen.figures.styles import Stroke
from examgen.figures.surface import Surface, stretched_to_fit
from examgen.figures.text import Text, stacked
from examgen.support.errors import ExamgenError

_EDGE = Stroke(0.7)


def state_graph(
    edges: Iterable[Iterable[Any]],
    *,
    alt: str = "",
    nodes: Iterable[Any] | None = None,
    labels: Any = None,
    notes: Any = None,
    shade: Any = None,
    positions: Any = None,
    start: Any = None,
    terminal: Any = None,
) -> Figure:
    """States and transitions. Transitions with the same ends share an arrow, and their labels are
    stacked."""
    alt = arguments.alt_text(alt)
    graph = _Graph(edges, nodes, labels, notes, shade, positions, directed=True)
    graph.starts = [graph.names.index(name) for name in chosen(start, graph.names, "start")]
    for name in chosen(terminal, graph.names, "terminal"):
        unit = graph.units[graph.names.index(name)]
        unit.double = True
        unit.grow(unit.width + 4, unit.height + 4)
    return stretched_to_fit(graph.draw).finish(alt)


def node_graph(
    edges: Iterable[Iterable[Any]] | None = None,
    *,
    alt: str = "",
    adjacency: Any = None,
    nodes: Iterable[Any] | None = None,
    labels: Any = None,
    notes: Any = None,
    shade: Any = None,
    positions: Any = None,
) -> Figure:
    """An undirected graph, from its edges or its adjacency matrix (nodes 1, 2, … unless named)."""
    alt = arguments.alt_text(alt)
    if (edges is None) == (adjacency is None):
        raise ExamgenError("a graph needs edges or adjacency", cure="give exactly one of the two")
    if adjacency is not None:
        nodes, edges = _from_adjacency(adjacency, nodes)
    graph = _Graph(edges, nodes, labels, notes, shade, positions, directed=False)
    return stretched_to_fit(graph.draw).finish(alt)


def _from_adjacency(adjacency: Any, nodes: Any) -> tuple[list[Any], list[tuple[Any, Any]]]:
    rows = arguments.listed(adjacency, "adjacency")
    rows = [arguments.listed(row, "a row of adjacency", len(rows)) for row in rows]
    matrix = [[arguments.number(entry, "an entry of adjacency") for entry in row] for row in rows]
    if matrix != [list(column) for column in zip(*matrix, strict=True)]:
        raise ExamgenError("adjacency is not symmetric", cure="for arrows, use state_graph")
    names = arguments.listed(
        range(1, len(rows) + 1) if nodes is None else nodes, "nodes", len(rows)
    )
    pairs = [(a, b) for a in range(len(rows)) for b in range(a, len(rows)) if matrix[a][b]]
    return names, [(names[a], names[b]) for a, b in pairs]


class _Graph:
    def __init__(
        self,
        edges: Any,
        nodes: Any,
        labels: Any,
        notes: Any,
        shade: Any,
        positions: Any,
        directed: bool,
    ) -> None:
        names, links = read_edges(edges, nodes)
        self.names, self._directed = names, directed
        self.starts: list[int] = []
        radius = 13 if directed else 10
        self.units, self._notes = read_nodes(names, labels, notes, shade, radius=radius)
        self._edges: dict[tuple[int, int], Text] = {}
        for source, target, label in links:
            a, b = names.index(source), names.index(target)
            key = (a, b) if directed or a < b else (b, a)
            self._edges[key] = stacked([*self._edges.get(key, Text()).lines, *label.lines])
        widest = max((label.width for (a, b), label in self._edges.items() if a != b), default=0.0)
        self._size = max(max(unit.width, unit.height) for unit in self.units)
        least = 30 if not directed else 52 if len(self._edges) < 6 else 76
        self._unit = self._size + max(least, min(widest + 24, 110))
        if positions is None:
            room = (fitting.MAX_WIDTH - self._size) / self._unit
            self._layout = spread(len(names), list(self._edges), room)
        else:
            self._layout = _given_layout(positions, names)
        left, bottom, right, top = geometry.bounds(self._layout)
        fit = (fitting.MAX_WIDTH - 2 * self._size) / max(right - left, top - bottom, 1)
        self._unit = max(min(self._unit, fit), self._size + 16)

    def draw(self, stretch: float) -> Surface:
        surface, units = Surface(), self.units
        for unit, (x, y) in zip(units, self._layout, strict=True):
            unit.at = (x * self._unit * stretch, y * self._unit * stretch)
        taken: list[list[float]] = [[] for _ in units]
        drawn = []
        paths = {(a, b): self._route(a, b) for a, b in self._edges if a != b}
        for (a, b), path in paths.items():
            taken[a].append(heading(units[a].at, path[0]))
            taken[b].append(heading(units[b].at, path[-1]))
        for index in self.starts:
            unit, angle = units[index], _freest(taken[index], math.pi)
            tip = trimmed([unit.at, step(unit.at, angle, 2 * self._size)], unit, unit)[0]
            surface.arrow([step(tip, angle, 18), tip], _EDGE)
            taken[index].append(angle)
        for (a, b), label in self._edges.items():
            if a == b:
                angle = _freest(taken[a], math.pi / 2, enough=1.15)
                paths[a, b] = _loop(units[a], angle)
                taken[a] += [angle - 0.5, angle, angle + 0.5]
            owner = surface.new_owner()
            (surface.arrow if self._directed else surface.line)(paths[a, b], _EDGE, owner)
            drawn.append((a, b, label, paths[a, b], owner))
        for unit in units:
            unit.draw(surface)
        xs, ys = zip(*(unit.at for unit in units), strict=True)
        centre = sum(xs) / len(xs), sum(ys) / len(ys)
        for a, b, label, path, owner in drawn:
            ((middle, angle),) = geometry.along(path, [0.5])
            if a == b:
                positions = [
                    around(label, middle, gap, heading(units[a].at, middle))[0] for gap in (2, 5)
                ]
                if surface.place(label, positions, owner):
                    continue
            # A curved edge is labelled on its outer side, a straight one away from the centre.
            inward = math.sin(heading(middle, centre) - angle) * math.dist(middle, centre) > 1
            side = -1 if inward and len(path) == 2 else 1
            surface.label_path(label, path, owner, side=side)
        for unit, note, angles in zip(units, self._notes, taken, strict=True):
            unit.annotate(surface, note, _freest(angles, math.pi / 2))
        return surface

    def _route(self, a: int, b: int) -> list[Point]:
        """An edge is straight, unless there is also an edge back or a node is in its way."""
        source, target = self.units[a], self.units[b]
        others = [unit for unit in self.units if unit not in (source, target)]
        middle, angle = geometry.between(source.at, target.at, 0.5), heading(source.at, target.at)
        two_way = self._directed and (b, a) in self._edges
        bends = [22, 12, *range(40, 200, 15)]
        for bend in bends if two_way else [0, *(s * b for b in bends for s in (1, -1))]:
            path = [source.at, target.at]
            if bend:
                path = geometry.bezier([path[0], step(middle, angle + math.pi / 2, bend), path[1]])
            if not any(unit.blocks(path) for unit in others):
                return trimmed(path, source, target)
        raise ExamgenError(
            f"the edge from `{self.names[a]}` to `{self.names[b]}` has no way past the other nodes",
            cure="place the nodes yourself with positions=, or use fewer",
        )


def _loop(unit: Node, angle: float) -> list[Point]:
    reach = _radius(unit, angle)
    controls = [step(unit.at, angle + turn, 1.35 * reach + 32) for turn in (0.62, -0.62)]
    return trimmed(geometry.bezier([unit.at, *controls, unit.at], 28), unit, unit)


def _radius(unit: Node, angle: float) -> float:
    outside = step(unit.at, angle, unit.width + unit.height)
    return math.dist(unit.at, trimmed([unit.at, outside], unit, unit)[0])


def _freest(taken: list[float], favoured: float, enough: float = 2.2) -> float:
    """The compass direction that is furthest from those already taken. If several are far `enough`
    from them, the favoured direction is preferred."""

    def room(angle: float) -> float:
        nearest = min((abs(math.remainder(angle - t, math.tau)) for t in taken), default=math.pi)
        return round(min(nearest, enough), 2)

    return max((favoured + turn * math.pi / 4 for turn in (0, 4, 2, -2, 1, -1, 3, -3)), key=room)


def _given_layout(positions: Any, names: list[Any]) -> list[Point]:
    given = arguments.keyed(positions, "positions", names)
    points = [arguments.point(given.get(name), f"the position of `{name}`") for name in names]
    nearest = min((math.dist(a, b) for a, b in combinations(points, 2)), default=1.0)
    if not nearest:
        raise ExamgenError("two nodes have the same position", cure="give each its own")
    return [(x / nearest, y / nearest) for x, y in points]
