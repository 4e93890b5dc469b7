"""Rewrites the manual's table of the class from its plan: python tests/teaching/plan_table.py"""

import re
from pathlib import Path

from sigcore_app.class_plan import STEPS

MANUAL = Path(__file__).parents[2] / "docs" / "teaching.md"


def plan_table():
    lines, begins = ["| Step | Minutes | The point | Do | Open |", "|---|---|---|---|---|"], 0
    for step in STEPS:
        minutes = f"{begins}–{begins + step.minutes}"
        lines.append(f"| {step.number} | {minutes} | {step.point} | {step.do} | `{step.address}` |")
        begins += step.minutes
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    old = MANUAL.read_text(encoding="utf-8")
    MANUAL.write_text(re.sub(r"(?m)^\| Step .*\n(\|.*\n)*", plan_table(), old), encoding="utf-8")
