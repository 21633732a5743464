"""The arithmetic that exercises share, in exact fractions, and each step of it written out."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from explorer.lessons.practice.numerals import Number, added, cells, indexed, listed, operand, write

Numbers = Sequence[Number]


def mean(values: Numbers) -> Fraction:
    return Fraction(sum(values), len(values))


def dot(left: Numbers, right: Numbers) -> Number:
    return sum(a * b for a, b in zip(left, right, strict=True))


@dataclass(frozen=True)
class Data:
    columns: Sequence[Numbers]
    y: Numbers

    @property
    def means(self) -> Numbers:
        return [mean(column) for column in self.columns]

    @property
    def table(self) -> dict[str, tuple[str, ...]]:
        predictors = zip(_symbols("x", len(self.columns)), self.columns, strict=True)
        return {name: cells(column) for name, column in predictors} | {"y": cells(self.y)}

    def best_intercept(self, slopes: Numbers) -> Fraction:
        return mean(self.y) - dot(slopes, self.means)

    def fitted(self, intercept: Number, slopes: Numbers) -> Numbers:
        return [intercept + dot(slopes, row) for row in zip(*self.columns, strict=True)]

    def residuals(self, intercept: Number, slopes: Numbers) -> Numbers:
        return [y - fitted for y, fitted in zip(self.y, self.fitted(intercept, slopes), strict=True)]

    def rss(self, intercept: Number, slopes: Numbers) -> Fraction:
        return Fraction(sum(r * r for r in self.residuals(intercept, slopes)))


def show_means(data: Data) -> str:
    columns = zip([*_symbols("x̄", len(data.columns)), "ȳ"], [*data.columns, data.y], strict=True)
    means = (f"{name} = {write(sum(values))}/{len(values)} = {write(mean(values))}" for name, values in columns)
    return f"The means are {', '.join(means)}."


def show_intercept(y_mean: Number, means: Numbers, slopes: Numbers) -> str:
    symbols = "".join(f" − {indexed('b', j)}·{x}" for j, x in enumerate(_symbols("x̄", len(means)), 1))
    values = "".join(f" − {operand(b)} × {operand(x)}" for b, x in zip(slopes, means, strict=True))
    return f"b₀ = ȳ{symbols} = {write(y_mean)}{values} = {write(y_mean - dot(slopes, means))}."


def show_residuals(data: Data, intercept: Number, slopes: Numbers) -> str:
    fitted, residuals = data.fitted(intercept, slopes), data.residuals(intercept, slopes)
    return f"The fitted values ŷ are ({listed(fitted)}), so the residuals y − ŷ are ({listed(residuals)})."


def show_rss(data: Data, intercept: Number, slopes: Numbers) -> str:
    squares = added(r * r for r in data.residuals(intercept, slopes))
    return f"RSS = {squares} = {write(data.rss(intercept, slopes))}."


def _symbols(symbol: str, count: int) -> list[str]:
    return [symbol] if count == 1 else [indexed(symbol, j + 1) for j in range(count)]
