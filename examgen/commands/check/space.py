"""Listing every possible draw of a question, if there are few enough."""

import math

from examgen.commands.check.cases import Case, Drawer
from examgen.commands.check.tally import digest
from examgen.instances.chance import Chance, Rejected, Walk
from examgen.support.errors import ExamgenError

WHOLE = 2_000  # If a question has at most this many instances, all of them are checked.
_PATHS = 100_000  # We follow at most this many paths of choices, counting rejected ones.
_REPEATS = 15  # On average this many paths may give the same givens, as with a sorted sample.
_DEPTH = 200  # A path with more choices than this is treated as a loop that never ends.


class PathCounter:
    """Estimates the number of paths by multiplying the numbers of choices that a try had."""

    def __init__(self) -> None:
        self.sizes: list[int] = []
        self._chance: Chance = Walk()

    def watch(self, chance: Chance) -> Chance:
        self._chance = chance
        self.sizes.append(1)
        return self

    def below(self, count: int) -> int:
        self.sizes[-1] = min(self.sizes[-1] * count, 10**18)
        return self._chance.below(count)

    @property
    def paths(self) -> float:
        return sum(self.sizes) / len(self.sizes)


class _Bounded:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk

    def below(self, count: int) -> int:
        if len(self.walk.counts) >= _DEPTH:
            raise ExamgenError("this path of choices never ends")
        return self.walk.below(count)


def whole_space(drawer: Drawer, paths: float, kept: float, kept_late: float) -> list[Case] | None:
    """One case for each set of givens that the draw block allows, or None if they are too many.

    The arguments are estimates from a first sample. `paths` is the number of paths, and `kept` is
    the share of tries that gave an instance. `kept_late` is that share among the tries that got
    past the draw block.
    """
    if paths > 1.5 * _PATHS or paths * kept > _REPEATS * WHOLE:
        return None
    # We allow a margin, since the later blocks may keep fewer draws than they did in the sample.
    most = WHOLE * (1.2 if kept_late == 1 else 1.6) / kept_late
    cases: dict[int, Case] = {}
    walk: Walk | None = Walk()
    for _ in range(_PATHS):
        if walk is None:
            return list(cases.values())
        drawer.on_try(Case(1, tuple(walk.path)), 0)
        try:
            key = digest(drawer.givens(_Bounded(walk)))
        except Rejected:
            pass
        except ExamgenError:
            # The check of this case will meet the fault again and report it.
            return None if len(walk.counts) >= _DEPTH else [Case(1, tuple(walk.path))]
        else:
            case = cases.get(key, Case(1, tuple(walk.path), 0.0))
            cases[key] = case._replace(weight=case.weight + 1 / math.prod(walk.counts))
            if len(cases) > most:
                return None
        walk = walk.following()
    return None
