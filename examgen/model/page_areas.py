"""Where a printed paper has its boxes and bubbles, in millimetres from each page's top left."""

from typing import Literal

from msgspec import Struct

AreaKind = Literal["bubble", "value", "written", "unit"]
IDENTITY = "identity"  # in place of a part, for the boxes that take a name and a student id


class Area(Struct, frozen=True, array_like=True, gc=False):
    part: str  # as on that paper: 1a
    box: str  # an option's letter, a label or an entry; empty for a part's only box
    kind: AreaKind  # `unit` is the printed unit inside the box before it
    page: int
    x: float
    y: float
    width: float
    height: float


class PaperAreas(Struct, frozen=True):
    pages: tuple[int, ...]  # those that have scan marks
    areas: tuple[Area, ...]


class ClassAreas(Struct, frozen=True):
    """Most papers of an exam have the same areas, so each distinct set is held once."""

    distinct: tuple[PaperAreas, ...] = ()
    by_name: dict[str, int] = {}

    @classmethod
    def of(cls, papers: dict[str, PaperAreas]) -> "ClassAreas":
        shared = {id(areas): areas for areas in papers.values()}
        numbers = {areas: at for at, areas in enumerate(dict.fromkeys(shared.values()))}
        by_id = {key: numbers[areas] for key, areas in shared.items()}
        return cls(tuple(numbers), {name: by_id[id(areas)] for name, areas in papers.items()})

    def __bool__(self) -> bool:
        return bool(self.by_name)

    def papers(self) -> dict[str, PaperAreas]:
        return {name: self.distinct[at] for name, at in self.by_name.items()}
