"""Block diagrams: a chain of blocks, with skip connections into + nodes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from examgen.figures import arguments, fitting, geometry
from examgen.figures.diagrams.nodes import DIRECTIONS, MAX_NODES, Node, oriented, read_edge
from examgen.figures.model import Circle, Figure, Line
from examgen.figures.styles import SHADE
from examgen.figures.surface import Surface
from examgen.figures.text import SMALL, Text, text
from examgen.support.errors import ExamgenError

_WIRE, _FORK = 15.0, 8.0
_SUM_RADIUS = 7.0
_SLIGHTLY_TOO_WIDE = 1.15  # shrinking this much looks better than turning the diagram

Skip = tuple[int, int, Text]


def blocks(
    steps: Iterable[object],
    *,
    alt: str = "",
    input: object = None,
    output: object = None,
    skips: Iterable[Iterable[Any]] = (),
    wires: Iterable[object] | None = None,
    notes: Iterable[object] | None = None,
    shade: Iterable[int] = (),
    direction: str | None = None,
) -> Figure:
    """Blocks joined by arrows, where "+" is a sum. The chain runs right if it fits, else down.

    The skip (i, j) connects the input of step i to step j, counting from 0. `wires` labels the
    arrow that leaves each step, and `notes` go beside the steps.
    """
    alt = arguments.alt_text(alt)
    names = arguments.listed(steps, "steps")
    count = arguments.whole(len(names), "the number of steps", 1, MAX_NODES)
    shaded = arguments.listed(shade, "shade")
    chain = _Chain(
        [text(name) for name in names],
        [isinstance(name, str) and name.strip() in ("+", "$+$") for name in names],
        (text(input), text(output)),
        [_skip(skip, count) for skip in arguments.listed(skips, "skips")],
        [text(wire, SMALL) for wire in arguments.optional_list(wires, "wires", count)],
        [text(note, SMALL) for note in arguments.optional_list(notes, "notes", count)],
        [arguments.whole(step, "a step in shade", 0, count - 1) for step in shaded],
    )
    surface = chain.draw(arguments.one_of(direction or "right", DIRECTIONS, "direction"))
    too_wide = fitting.width_of(surface.shapes) > _SLIGHTLY_TOO_WIDE * fitting.MAX_WIDTH
    if direction is None and too_wide:
        return chain.draw("down").finish(alt)
    return surface.finish(alt, 0.0 if direction in (None, "right") else None)


def _skip(skip: Any, count: int) -> Skip:
    *ends, label = read_edge(skip, "a skip", "write skips=[(0, 2)]")
    start, end = (arguments.whole(step, "a skip's step", 0, count - 1) for step in ends)
    if start >= end:
        raise ExamgenError(f"the skip ({start}, {end}) skips nothing", cure="put the earlier first")
    return start, end, label


@dataclass
class _Chain:
    _labels: list[Text]
    _sums: list[bool]
    _ends: tuple[Text, Text]
    _skips: list[Skip]
    _wires: list[Text]
    _notes: list[Text]
    _shaded: list[int]

    def _units(self, sideways: bool) -> list[Node]:
        units = [
            Node(Text(), radius=_SUM_RADIUS) if is_sum else Node(label, boxed=True)
            for label, is_sum in zip(self._labels, self._sums, strict=True)
        ]
        boxes = [unit for unit in units if not unit.circular]
        for unit in boxes:
            width = unit.width if unit.label else 50.0
            if sideways:
                unit.grow(width, max(22.0, *(box.height for box in boxes)))
            else:
                unit.grow(max(width, *(box.width for box in boxes)), unit.height)
        for index in self._shaded:
            units[index].fill = SHADE
        return units

    def draw(self, direction: str) -> Surface:
        sideways = direction == "right"

        def size(thing: Node | Text) -> tuple[float, float]:
            """The size along the direction of the arrows, and the size across it."""
            return (thing.width, thing.height) if sideways else (thing.height, thing.width)

        def write(label: Text, along: float, edge: float, side: int) -> None:
            centre = oriented(along, edge + side * size(label)[1] / 2, direction)
            surface.write(label, centre, "center" if sideways else "left" if side > 0 else "right")

        surface, units = Surface(), self._units(sideways)
        half = max(size(unit)[1] for unit in units) / 2
        forks = {start for start, _, _ in self._skips}
        # Skips are drawn above or on the left. Wire labels and notes go on the other side.
        wires, notes = [Text(), *self._wires], [Text(), *self._notes, Text()]
        starts, ends, place, behind = [], [], 0.0, 0.0
        for index, wire in enumerate(wires):
            ahead = (size(notes[index + 1])[0] - size(units[index])[0]) / 2 if units[index:] else 0
            length = max(_WIRE + _FORK * (index in forks), size(wire)[0] + 12, behind + ahead + 8)
            starts.append(place)
            ends.append(place + length)
            if units[index:]:
                units[index].at = oriented(ends[-1] + size(units[index])[0] / 2, 0, direction)
                place, behind = ends[-1] + size(units[index])[0], ahead
        first, last = self._ends
        for index, (start, end, wire) in enumerate(zip(starts, ends, wires, strict=True)):
            bare = (index == 0 and not first) or (index == len(units) and not last)
            if wire or index in forks or not bare:
                surface.arrow([oriented(start, 0, direction), oriented(end - 0.3, 0, direction)])
                write(wire, (start + end) / 2 - 1, 4, 1)
        surface.write(first, oriented(-3 - size(first)[0] / 2, 0, direction))
        surface.write(last, oriented(ends[-1] + 3 + size(last)[0] / 2, 0, direction))
        middles = [(end + start) / 2 for end, start in zip(ends, starts[1:], strict=False)]
        clear = max(half, *(size(wire)[1] + 2 for wire in wires)) if sideways else half
        for unit, middle, note, is_sum in zip(units, middles, self._notes, self._sums, strict=True):
            unit.draw(surface)
            write(note, middle, clear + (4 if sideways else 8), 1)
            if is_sum:
                x, y = unit.at
                surface.shapes += [Line(((x - 4, y), (x + 4, y))), Line(((x, y - 4), (x, y + 4)))]

        offsets: list[tuple[int, int, float]] = []
        labelled = []
        for start, end, label in sorted(self._skips, key=lambda skip: skip[1] - skip[0]):
            offset = 10 + max([half, *(out for a, b, out in offsets if a <= end and start <= b)])
            offsets.append((start, end, offset + (size(label)[1] + 2 if label else 0)))
            fork = (starts[start] + ends[start]) / 2 - 3
            way = [(fork, 0.0), (fork, -offset), (middles[end], -offset)]
            way.append((middles[end], -size(units[end])[1] / 2 - 0.3))
            path, owner = [oriented(*point, direction) for point in way], surface.new_owner()
            surface.arrow(geometry.rounded(path, 4), owner=owner)
            surface.shapes.append(Circle(*path[0], 1.5, 0.0))
            labelled.append((label, path[1:3], owner))
        for label, path, owner in labelled:
            surface.label_path(label, path, owner, side=-1 if direction == "down" else 1)
        return surface
