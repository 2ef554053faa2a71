"""Medians and spread, as Markdown tables."""

import statistics
from collections import defaultdict


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


class Table:
    """A row for each measure and a column for each subject. A cell holds every round's value."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.cells: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self.subjects: list[str] = []
        self.ratios: list[str] = []

    def add(self, measure: str, subject: str, value: float) -> None:
        self.cells[measure][subject].append(value)
        if subject not in self.subjects:
            self.subjects.append(subject)

    def median(self, measure: str, subject: str) -> float:
        return statistics.median(self.cells[measure][subject])

    def compare(
        self, measure: str, subject: str, other: str, target: float, at_least: bool = False
    ) -> None:
        ratio = self.median(measure, subject) / self.median(measure, other)
        self.judge(measure, f"{subject} / {other}", ratio, target, at_least)

    def require(self, measure: str, subject: str, at_most: float) -> None:
        self.judge(measure, subject, self.median(measure, subject), at_most, False)

    def judge(self, measure: str, of: str, value: float, target: float, at_least: bool) -> None:
        is_met = value >= target if at_least else value <= target
        bound = f"{'at least' if at_least else 'at most'} {number(target)}"
        self.ratios.append(
            f"| {measure} | {of} | {value:.2f} | {bound} | {'met' if is_met else 'MISSED'} |"
        )

    def cell(self, measure: str, subject: str) -> str:
        values = self.cells[measure].get(subject)
        if not values:
            return ""
        spread = f" ({number(min(values))}–{number(max(values))})" if len(values) > 1 else ""
        return number(statistics.median(values)) + spread

    def print(self) -> None:
        lines = [f"\n## {self.title}\n", f"| | {' | '.join(self.subjects)} |"]
        lines.append("|---" * (len(self.subjects) + 1) + "|")
        for measure in self.cells:
            cells = " | ".join(self.cell(measure, subject) for subject in self.subjects)
            lines.append(f"| {measure} | {cells} |")
        if self.ratios:
            lines += ["", "| Measure | Of | Value | Target | |", "|---|---|---|---|---|"]
        print("\n".join(lines + self.ratios), flush=True)
