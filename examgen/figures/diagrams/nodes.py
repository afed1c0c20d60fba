"""The circles and boxes that diagrams are made of, and the edges between them."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from examgen.figures import arguments, geometry
from examgen.figures.geometry import Path, between, box_at
from examgen.figures.model import Circle, Point, Polygon
from examgen.figures.styles import SHADE
from examgen.figures.surface import Surface
from examgen.figures.text import SMALL, Text, text

MAX_NODES, MAX_EDGES = 40, 120
DIRECTIONS = ("right", "down", "up")
_MAX_RADIUS = 17.0  # a longer label gets a rounded box in place of a circle

Edge = tuple[Any, Any, Text]


class Node:
    """A label in a circle or a box. Layouts move it by setting `at`."""

    def __init__(self, label: Text, boxed: bool = False, radius: float = 10.0) -> None:
        self.label = label
        self.at: Point = (0.0, 0.0)
        self.fill, self.double, self.owner = 1.0, False, 0
        radius = max(radius, math.hypot(label.width, label.height) / 2 + 1.5)
        self.circular = not boxed and radius <= _MAX_RADIUS
        self.width = 2 * radius if self.circular else max(label.width + 12, 20)
        self.height = 2 * radius if self.circular else max(label.height + 9, 20)
        self.corner = radius if self.circular else 2.5 if boxed else 9.0

    def grow(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        if self.circular:
            self.corner = width / 2

    def distance(self, point: Point) -> float:
        """How far outside the outline a point is; negative inside."""
        dx = abs(point[0] - self.at[0]) - self.width / 2 + self.corner
        dy = abs(point[1] - self.at[1]) - self.height / 2 + self.corner
        return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - self.corner

    def blocks(self, path: Path, margin: float = 3.0) -> bool:
        """Whether a path passes through the node or very close to it."""
        if self.circular:
            legs = pairwise(path)
            nearest = min(geometry.distance_to_segment(self.at, *leg) for leg in legs)
            return nearest < self.width / 2 + margin
        box = box_at(self.at, self.width + 2 * margin, self.height + 2 * margin)
        return any(geometry.clip_segment(*leg, box) for leg in pairwise(path))

    def draw(self, surface: Surface) -> None:
        self.owner = surface.new_owner()
        for inset in (0.0, 2.0)[: 1 + self.double]:
            if self.circular:
                surface.shapes.append(Circle(*self.at, self.width / 2 - inset, self.fill, 0.7))
                continue
            ring = geometry.corners(
                box_at(self.at, self.width - 2 * inset, self.height - 2 * inset)
            )
            outline = geometry.rounded([ring[3], *ring, ring[0]], self.corner)[1:-1]
            surface.shapes.append(Polygon(tuple(outline), self.fill, 0.7))
        surface.shapes += self.label.at(*self.at)
        surface.reserve(box_at(self.at, *self._core), self.owner, self._rounding)

    def annotate(self, surface: Surface, note: Text, angle: float = math.pi / 2) -> None:
        """Write a note outside the node, towards `angle` if there is room."""
        surface.label_point(note, self.at, self._rounding + 2.5, self.owner, angle, body=self._core)

    @property
    def _rounding(self) -> float:
        return self.corner if self.circular else 0.0

    @property
    def _core(self) -> Point:
        return (0.0, 0.0) if self.circular else (self.width, self.height)


def match_circles(nodes: Sequence[Node]) -> None:
    """Give all the circles the size of the largest."""
    circles = [node for node in nodes if node.circular]
    size = max((node.width for node in circles), default=0.0)
    for node in circles:
        node.grow(size, size)


def trimmed(path: Path, source: Node, target: Node) -> list[Point]:
    """A path between two centres, cut back to the nodes' outlines."""
    return _leaving(_leaving(list(path), source)[::-1], target)[::-1]


def _leaving(path: list[Point], node: Node) -> list[Point]:
    first = next((i for i, point in enumerate(path) if node.distance(point) > 0.3), 0)
    if not first:
        return path
    inside, outside = path[first - 1], path[first]
    if node.circular and inside == node.at:
        share = (node.width / 2 + 0.3) / math.dist(inside, outside)
        return [between(inside, outside, share), *path[first:]]
    for _ in range(12):
        middle = between(inside, outside, 0.5)
        inside, outside = (inside, middle) if node.distance(middle) > 0.3 else (middle, outside)
    return [outside, *path[first:]]


def oriented(along: float, across: float, direction: str) -> Point:
    """The page position of a point in a diagram that flows in `direction`."""
    if direction == "right":
        return along, -across
    return across, along if direction == "up" else -along


def read_edge(edge: Any, what: str, cure: str) -> Edge:
    parts = arguments.listed(edge, what) if arguments.is_list(edge) else []
    if len(parts) not in (2, 3) or any(isinstance(end, list | dict) for end in parts[:2]):
        raise arguments.refuse(what, "(from, to) or (from, to, label)", edge, cure)
    return parts[0], parts[1], text(parts[2] if parts[2:] else None, SMALL)


def read_edges(edges: Any, names: Any) -> tuple[list[Any], list[Edge]]:
    """A graph's node names in order, and its edges with their labels."""
    cure = 'write it like ("A", "B")'
    found = [read_edge(edge, "an edge", cure) for edge in arguments.listed(edges, "edges")]
    arguments.at_most(len(found), MAX_EDGES, "edges")
    ends = [end for edge in found for end in edge[:2]]
    known = list(dict.fromkeys(ends if names is None else arguments.listed(names, "nodes")))
    arguments.at_most(len(known), MAX_NODES, "nodes")
    for end in ends:
        arguments.member(end, known, "an edge")
    if not known:
        raise arguments.refuse("edges", "a list of edges", edges, "give at least one edge or node")
    return known, found


def read_nodes(
    names: list[Any], labels: Any, notes: Any, shade: Any, boxes: Any = None, radius: float = 10.0
) -> tuple[list[Node], list[Text]]:
    """A graph's nodes with their labels and shading, and the note that goes beside each."""
    shown, boxed = arguments.keyed(labels, "labels", names), chosen(boxes, names, "boxes")
    nodes = [Node(text(shown.get(name, name)), name in boxed, radius) for name in names]
    match_circles(nodes)
    for name in chosen(shade, names, "shade"):
        nodes[names.index(name)].fill = SHADE
    noted = arguments.keyed(notes, "notes", names)
    return nodes, [text(noted.get(name), SMALL) for name in names]


def chosen(value: Any, names: list[Any], what: str) -> list[Any]:
    """The nodes that an argument names: none, one, or a list of them."""
    if value is None:
        return []
    single = not arguments.is_list(value) or (isinstance(value, tuple) and value in names)
    picked = [value] if single else arguments.listed(value, what)
    return [arguments.member(name, names, what) for name in picked]
