"""Whether a question's space of draws is small enough to walk, and if so, the walk."""

import math

from examgen.commands.check.cases import Case, Drawer
from examgen.commands.check.tally import digest
from examgen.instances.chance import Chance, Rejected, Walk
from examgen.support.errors import ExamgenError

WHOLE = 2_000  # a space with at most this many instances is walked whole
_PATHS = 100_000  # of choices, rejected ones included
_REPEATS = 15  # paths that may lead to the same givens, on average, as with a sorted sample
_DEPTH = 200  # choices on one path; a loop that draws until it is content has no last path


class Gauge:
    """Estimates the number of paths: each try stands for as many as its choices multiply to."""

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
            raise ExamgenError("this path has no end")
        return self.walk.below(count)


def whole_space(drawer: Drawer, paths: float, kept: float, kept_late: float) -> list[Case] | None:
    """One case for each set of givens that the draw block allows, or None if they are too many.

    From a first sample: `paths` is their estimated number, `kept` the share of tries that gave
    an instance, and `kept_late` that share among those that got past the draw block.
    """
    if paths > 1.5 * _PATHS or paths * kept > _REPEATS * WHOLE:
        return None
    # With a margin, since the sample may have overrated what the later blocks keep.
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
            # The walk proper meets this fault again, and reports it.
            return None if len(walk.counts) >= _DEPTH else [Case(1, tuple(walk.path))]
        else:
            case = cases.get(key, Case(1, tuple(walk.path), 0.0))
            cases[key] = case._replace(weight=case.weight + 1 / math.prod(walk.counts))
            if len(cases) > most:
                return None
        walk = walk.following()
    return None
