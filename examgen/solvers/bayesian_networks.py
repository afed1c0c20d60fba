"""Paths and d-separation in a directed acyclic graph, given as (parent, child) pairs."""

from collections.abc import Collection, Sequence

Edges = Sequence[Sequence[str]]


def descendants(edges: Edges, node: str) -> set[str]:
    """The nodes that arrows lead to from this one, directly or through other nodes."""
    children = {child for parent, child in edges if parent == node}
    return children.union(*(descendants(edges, child) for child in children))


def paths(edges: Edges, start: str, end: str) -> list[list[str]]:
    """Every path between two nodes that repeats no node. It may run against the arrows."""
    if start == end:
        return [[end]]
    rest = [edge for edge in edges if start not in edge]
    neighbours = [b if a == start else a for a, b in edges if start in (a, b)]
    return [[start, *path] for node in neighbours for path in paths(rest, node, end)]


def colliders(edges: Edges, path: Sequence[str]) -> list[str]:
    """The nodes at which two arrows of the path meet head to head."""
    arrows = {tuple(edge) for edge in edges}
    triples = zip(path, path[1:], path[2:], strict=False)
    return [node for before, node, after in triples if {(before, node), (after, node)} <= arrows]


def blockers(edges: Edges, path: Sequence[str], observed: Collection[str]) -> list[str]:
    """The nodes that block a path. The path is open if there are none."""
    meeting = colliders(edges, path)
    return [
        node
        for node in path[1:-1]
        if (
            {node, *descendants(edges, node)}.isdisjoint(observed)
            if node in meeting
            else node in observed
        )
    ]


def d_separated(edges: Edges, first: str, second: str, observed: Collection[str]) -> bool:
    """Whether every path between the two nodes is blocked."""
    return all(blockers(edges, path, observed) for path in paths(edges, first, second))
