"""A simulated student, who writes answers and sometimes crosses them out."""

from collections.abc import Sequence

import numpy as np

from handwriting.shapes import Path, curve, draw


class Writer:
    """One person's habits. `samples` holds real paths for each digit, to mix with drawn ones."""

    def __init__(self, rng: np.random.Generator, samples: Sequence[Sequence[Path]] = ()) -> None:
        self.rng, self.samples = rng, samples
        self.styles = rng.integers(0, 10_000, 128)
        self.share_of_samples = rng.choice([0, 0.4, 0.9]) if samples else 0
        self.slant = float(np.clip(rng.normal(0.1, 0.18), -0.3, 0.6))
        self.width = float(np.exp(rng.normal(0, 0.22)))
        self.gap = rng.uniform(0.02, 0.3) if rng.random() < 0.75 else rng.uniform(-0.1, 0.65)
        self.unsteadiness = rng.uniform(0.3, 1.3)

    def line(self, text: str) -> Path:
        """The text on one line, which starts at x = 0."""
        rng, signs, right, drift = self.rng, [], 0.0, 0.0
        for before, sign in zip(" " + text, text, strict=False):
            gap = self.gap + rng.normal(0, 0.06 * self.unsteadiness)
            if {before, sign} & set(".,;-+") or before == sign == "1":
                gap = max(gap, 0.07) + rng.exponential(0.13)
            if "/" in (before, sign):
                gap -= rng.uniform(0, 0.15)
            drift += rng.normal(0, 0.035 * self.unsteadiness)
            path = self._sign(sign)
            if sign.isdigit() and before.isdigit() and np.ptp(path[:, 0]) > 0.6:
                # A wide digit, such as a 1 with a long first stroke, reaches under its neighbour.
                gap -= rng.exponential(0.05)
            path += right + gap - path[:, 0].min(), drift
            right = path[:, 0].max()
            signs.append(path)
        path = np.concatenate(signs)
        path[:, 0] -= self.slant * path[:, 1]
        path[:, 1] += path[:, 0] * rng.normal(-0.01, 0.05) / max(1, right / 4)
        path[:, 0] -= path[:, 0].min()
        return path

    def stacked(self, numerator: str, denominator: str, sign: str = "") -> Path:
        """A fraction with a level bar. `sign` stands in front of the bar."""
        rng = self.rng
        upper, lower = (self.line(t) * rng.uniform(0.8, 1.15) for t in (numerator, denominator))
        width = max(upper[:, 0].max(), lower[:, 0].max(), 0.5) * rng.uniform(0.85, 1.25)
        width += rng.exponential(0.35)
        for part in upper, lower:
            part[:, 0] += (width - part[:, 0].max()) * rng.normal(0.5, 0.18) + rng.normal(0, 0.06)
        upper[:, 1] -= upper[:, 1].max() + rng.triangular(-0.08, 0.2, 0.65)
        lower[:, 1] -= lower[:, 1].min() - rng.triangular(-0.08, 0.2, 0.65)
        parts = [upper, lower, self._stroke((0, rng.normal(0, 0.06)), (width, rng.normal(0, 0.06)))]
        if sign:
            end = min(part[:, 0].min() for part in parts) - rng.uniform(0.12, 0.7)
            y = rng.normal(0, 0.17)
            parts.append(
                self._stroke((end - rng.uniform(0.3, 1), y + rng.normal(0, 0.05)), (end, y))
            )
        return np.concatenate(parts)

    def diagonal(self, numerator: str, denominator: str) -> Path:
        """A slashed fraction with a raised numerator and a lowered denominator."""
        rng, upper, lower = self.rng, self.line(numerator), self.line(denominator)
        rise, lean = rng.uniform(0.2, 0.55), rng.uniform(0.35, 0.8)
        upper -= upper[:, 0].max() + rng.uniform(0.1, 0.3), 0.5 + rise
        lower += rng.uniform(0.1, 0.3), rise - 0.5
        slash = self._stroke((lean, -0.5 - rise), (-lean, 0.5 + rise))
        return np.concatenate([upper, slash, lower])

    def underline(self, path: Path) -> Path:
        (left, _), (right, bottom) = path.min(axis=0), path.max(axis=0)
        y = bottom + self.rng.uniform(0.12, 0.3, 2)
        return np.concatenate([path, self._stroke((left - 0.2, y[0]), (right + 0.2, y[1]))])

    def crossing_out(self, low: Path, high: Path) -> Path:
        """Strokes over the area between two corners: lines, a cross, a zigzag or loops."""
        rng, size = self.rng, high - low
        left, right = low[0] - rng.uniform(0, 0.5), high[0] + rng.uniform(0, 0.5)

        def through(start: float, end: float) -> Path:
            y = low[1] + size[1] * (np.array([start, end]) + rng.normal(0, 0.07, 2))
            return self._stroke((left, y[0]), (right, y[1]))

        kind = rng.random()
        if kind < 0.4:
            return through(0.5, 0.5)
        if kind < 0.52:
            return np.concatenate(
                [through(y, y) for y in np.linspace(0.35, 0.65, rng.integers(2, 4))]
            )
        if kind < 0.68:
            end = rng.uniform(-0.1, 0.3)
            return through(1 - end, end) if rng.random() < 0.7 else through(end, 1 - end)
        if kind < 0.8:
            return np.concatenate([through(0, 1), through(1, 0)])
        turns = int(rng.integers(5, 10 + 4 * int(size[0])))
        points = np.column_stack([np.linspace(0, 1, turns), np.arange(turns) % 2])
        points = points[:, ::-1] if rng.random() < 0.35 else points
        points = (points + rng.normal(0, 0.07, points.shape)) * (right - left, size[1])
        return curve(points + np.array([left, low[1]]), int(60 * max(size) + 40))

    def _stroke(self, start: tuple[float, float], end: tuple[float, float]) -> Path:
        points = np.linspace(start, end, 4)
        points[1:3, 1] += self.rng.normal(0, 0.025, 2)
        return curve(points, int(25 * np.linalg.norm(points[-1] - points[0])) + 8)

    def _sign(self, sign: str) -> Path:
        rng, unsteady = self.rng, self.unsteadiness
        style = self.styles[ord(sign)] if sign != "?" and rng.random() < 0.8 else rng.integers(999)
        if sign.isdigit() and rng.random() < self.share_of_samples:
            samples = self.samples[int(sign)]
            path: Path = samples[int(rng.integers(len(samples)))].copy()
        else:
            path = draw(sign, int(style), rng, (0.015 if sign in "-.," else 0.034) * unsteady)
        if sign == ".":
            height = rng.uniform(0.75, 1.05) if rng.random() < 0.75 else rng.uniform(0.4, 0.8)
            return np.add(path * rng.uniform(0.1, 1.3), (0, height))
        if sign == ",":
            return np.add(path * rng.uniform(0.6, 1.6), (0, rng.uniform(0.7, 1)))
        if sign == ";":
            return np.add(path, (0, 0.3))
        if sign == "-":
            path[:, 1] += rng.normal(0, 0.09) * path[:, 0]
            height = rng.normal(0.55, 0.12) if rng.random() < 0.9 else rng.uniform(0.7, 1)
            return np.add(path * rng.uniform(0.4, 1.8), (0, height))
        # Slow waves change the proportions of the sign, such as the size of a loop.
        path -= path[:, 0].mean(), 0.5
        waves = np.sin(path @ rng.normal(0, 3.5, (2, 3)) + rng.uniform(0, 6.3, 3))
        path += waves @ rng.normal(0, 0.028 * unsteady, (3, 2))
        path = path @ (np.eye(2) + rng.normal(0, 0.075 * unsteady, (2, 2)))
        size = rng.uniform(1.05, 1.6) if sign in "/()[]" else np.exp(rng.normal(0, 0.1 * unsteady))
        if sign == "0" and rng.random() < 0.2:
            size *= rng.uniform(0.55, 0.85)
        path *= size * (1 if sign == "/" else self.width), size
        path[:, 1] += 0.5 + rng.normal(0, 0.04 * unsteady)
        return path
