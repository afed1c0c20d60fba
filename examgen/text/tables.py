"""The rows and cells of the tables in a typed text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_RULE = re.compile(r"^(?=.*\|)[ \t]*\|?(?:[ \t]*:?-+:?[ \t]*(?:\||$))+[ \t]*$", re.MULTILINE)


class Row(NamedTuple):
    start: int
    cells: list[range]  # where the text of each cell is, without the spaces around it
    pipes: list[int]  # the pipes that belong to the text of a cell


def tables(prose: str) -> Iterator[list[Row]]:
    """The rows of each table. The first is the header, and the second is the line of dashes."""
    for rule in _RULE.finditer(prose):
        start = prose.rfind("\n", 0, max(rule.start() - 1, 0)) + 1
        if not prose[start : rule.start()].strip():
            continue
        width = len(re.findall("-+", rule[0]))
        block = re.compile(r".*\n(?:.*\|.*\n?)+").match(prose, start)
        assert block
        lines = re.compile(r"\S.*").finditer(prose, start, block.end())
        yield [_row(line[0].rstrip(), line.start(), width) for line in lines]


def _row(line: str, start: int, width: int) -> Row:
    """In a row with too many cells, a pipe without spaces around it is text, as in P(A|B)."""
    pipes = [pipe.start() for pipe in re.finditer(r"(?<!\\)\|", line)]
    edges = {0, len(line) - 1}
    bracketed = {
        at for pair in re.finditer(r"\([^()]*\)|\{[^{}]*\}", line) for at in range(*pair.span())
    }
    outside = [at for at in pipes if at not in bracketed]
    spaced = [at for at in outside if at in edges or line[at - 1 : at + 2] == " | "]
    cells = _cells(line, start, pipes)
    if any(cells[width:]):
        for borders in (outside, spaced):
            if len(fewer := _cells(line, start, borders)) == width:
                return Row(start, fewer, [start + at for at in pipes if at not in borders])
    return Row(start, cells, [])


def _cells(line: str, start: int, borders: list[int]) -> list[range]:
    cells = []
    for left, right in zip([-1, *borders], [*borders, len(line)], strict=True):
        if right > 0 and left < len(line) - 1:
            text = line[left + 1 : right]
            first = start + right - len(text.lstrip())
            cells.append(range(first, first + len(text.strip())))
    return cells
