"""How often the default fit says Yes with nothing to find, and with a signal planted.

python tests/benchmarks/verdicts.py [--null 200] [--planted 60]
"""

import argparse
import sys
from pathlib import Path

import pandas as pd

sys.path.insert(0, str(Path(__file__).parents[1] / "evaluation"))
from studies import DESIGNS, run

MOST_FALSE_YESES = 0.05
LEAST_FOUND = 0.9


def answers(count, planted):
    designs = [DESIGNS[seed % len(DESIGNS)] for seed in range(count)]
    found = [run(design, seed, planted).verdict.answer for seed, design in enumerate(designs)]
    table = pd.crosstab([design.__name__ for design in designs], found)
    return table.reindex(columns=["yes", "unclear", "no"], fill_value=0).rename_axis(
        index=None, columns=None
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--null", type=int, default=200, help="studies with no signal")
    parser.add_argument("--planted", type=int, default=60, help="studies with one")
    args, shares = parser.parse_args(), []
    for title, count in (("No signal", args.null), ("A planted signal", args.planted)):
        table = answers(count, planted=bool(shares))
        shares.append(table["yes"].sum() / count)
        print(f"{title}: Yes in {shares[-1]:.1%} of {count}", table.to_string(), "", sep="\n")
    return not (shares[0] <= MOST_FALSE_YESES and shares[1] >= LEAST_FOUND)


if __name__ == "__main__":
    sys.exit(main())
