"""Results as Markdown tables."""

from collections.abc import Mapping


def show(title: str, columns: Mapping[str, Mapping[str, float]]) -> None:
    rows = list(dict.fromkeys(name for column in columns.values() for name in column))
    print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name in rows:
        cells = (_written(column[name]) if name in column else "" for column in columns.values())
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def _written(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 or value == round(value) else f"{value:.1f}"
