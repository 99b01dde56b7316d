"""The file that an owner sends. It is saved after every step, in case the machine then freezes."""

import os
import textwrap
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from checks import Result

LAST_LINES = 60
LONGEST_LINE = 400


@dataclass
class Section:
    title: str
    lines: list[str]
    note: str = ""
    results: list[Result] = field(default_factory=list)

    def summary(self) -> str:
        counts = Counter(result.verdict for result in self.results)
        totals = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
        return f"{self.title}: {'; '.join(filter(None, [totals, self.note])) or 'not run'}"


@dataclass
class Report:
    path: Path
    anonymous: Callable[[str], str]
    machine: list[str]
    sections: list[Section] = field(default_factory=list)

    def quoted(self, text: str, last_lines: int = 0) -> str:
        # Cut afterwards, as half of a name would not be recognised.
        lines = self.anonymous(text).strip("\n").splitlines()[-last_lines:]
        return textwrap.indent("\n".join(line[:LONGEST_LINE] for line in lines), "    ")

    def paragraphs(self, section: Section) -> list[str]:
        parts = [f"## {section.title}", self.quoted("\n".join(section.lines))]
        parts.append("\n".join(self.row(result) for result in section.results))
        for result in section.results:
            if result.is_bad or result.is_table:
                parts.append(f"### {section.title}: {result.name} {result.verdict}")
                parts.append(self.quoted(result.output, 0 if result.is_table else LAST_LINES))
        return parts

    def row(self, result: Result) -> str:
        reason = f" ({self.anonymous(result.reason)[:LONGEST_LINE]})" if result.reason else ""
        return f"    {result.verdict:7} {result.seconds:6.1f} s  {result.name}{reason}"

    def save(self, state: str) -> None:
        parts = ["# CHIP's GPU check", state]
        parts.append("\n".join(f"- {section.summary()}" for section in self.sections))
        parts += ["## Machine", self.quoted("\n".join(self.machine))]
        for section in self.sections:
            parts += self.paragraphs(section)
        partial = self.path.with_name(self.path.name + ".partial")
        with partial.open("w", encoding="utf-8") as file:
            file.write("\n\n".join(filter(None, parts)) + "\n")
            file.flush()
            os.fsync(file.fileno())
        partial.replace(self.path)
