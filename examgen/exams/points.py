"""Giving a question the points that an exam asks for."""

from functools import lru_cache

from msgspec.structs import replace

from examgen.model.instance import Instance
from examgen.model.parts import Part, WithOptions


@lru_cache(maxsize=4096)
def shared_out(total: float, weights: tuple[float, ...]) -> tuple[float, ...]:
    """Divide `total` by the weights, into the roundest shares that are fair and add up exactly."""
    exact = [total * weight / (sum(weights) or 1) for weight in weights]
    if all(_is_multiple(share, 0.25) for share in exact):
        return tuple(round(share, 6) for share in exact)
    for step in (0.5, 0.25, 0.1, 0.01, 1e-6):
        steps = [int(share / step + 1e-9) for share in exact]
        spare = round(total / step) - sum(steps)
        for at in sorted(range(len(exact)), key=lambda i: steps[i] - exact[i] / step)[:spare]:
            steps[at] += 1
        shares = tuple(round(count * step, 6) for count in steps)
        fair = all(abs(s - e) <= e / 4 for s, e in zip(shares, exact, strict=True))
        if fair and _is_multiple(total, step):
            break
    return shares


def _is_multiple(number: float, step: float) -> bool:
    return abs(number / step - round(number / step)) < 1e-6


def worth(instance: Instance, points: float) -> Instance:
    """Scale parts, rubrics and mistakes to these points. With 0, the question keeps its own."""
    if not points or points == instance.points:
        return instance
    shares = shared_out(points, tuple(part.points for part in instance.parts))
    return replace(instance, parts=tuple(map(_scaled, instance.parts, shares)))


def _scaled(part: Part, points: float) -> Part:
    def earned(old: float) -> float:
        return old and shared_out(points, (old, part.points - old))[0]

    if isinstance(part, WithOptions):
        options = (replace(o, points=earned(o.points)) if o.points else o for o in part.options)
        part = replace(part, options=tuple(options))
    rubric = shared_out(points, tuple(line.points for line in part.rubric))
    return replace(
        part,
        points=points,
        rubric=tuple(replace(line, points=p) for line, p in zip(part.rubric, rubric, strict=True)),
        mistakes=tuple(replace(m, points=earned(m.points)) for m in part.mistakes),
    ).with_fair_mistakes()
