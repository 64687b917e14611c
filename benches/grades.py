"""Each rated opponent sits the grades' tests and the placement: `grades.py [tests] [placement] [SITTINGS]`.

A grade 400 from the opponent's rating is the hard case, and gets all the sittings. One further away gets a quarter.
"""

import sys
from collections import Counter
from typing import Any

from common import XINGHUA, objects, timed

RUNGS = range(600, 2001, 200)
GRADES = {number: 400 + 200 * number for number in range(1, 8)}
MARGIN = 400
# The tests were calibrated on lower seeds.
FIRST_SEED = 1000


def sit(rating: int, grade: int | None, count: int) -> list[dict[str, Any]]:
    first = FIRST_SEED * rating + count * (grade or 0)
    seeds = [str(seed) for seed in range(first, first + count)]
    which = [] if grade is None else ["--grade", str(grade)]
    _, output = timed([XINGHUA, "--json", "sit", str(rating), *which, "--seeds", *seeds])
    results = objects(output)
    assert len(results) == count
    return results


def tests(sittings: int) -> None:
    for rating in RUNGS:
        cells = []
        for grade, opponent in GRADES.items():
            distance = abs(rating - opponent)
            if distance < MARGIN:
                continue
            count = sittings if distance == MARGIN else max(sittings // 4, 1)
            results = sit(rating, grade, count)
            passes = sum(result["passed"] for result in results)
            matches = sum("games" in result for result in results)
            holds = passes >= 0.8 * count if rating > opponent else passes <= 0.1 * count
            cells.append(f"grade {grade}: {passes}/{count} ({matches} reach the match){'' if holds else ' MISSED'}")
        print(f"{rating}: " + "; ".join(cells), flush=True)


def placement(sittings: int) -> None:
    for rating in RUNGS:
        own = min(GRADES, key=lambda grade: abs(GRADES[grade] - rating))
        found = Counter(result["grade"] for result in sit(rating, None, sittings))
        near = sum(count for grade, count in found.items() if abs(grade - own) <= 1)
        print(f"{rating}: {near}/{sittings} within one of grade {own}; {dict(sorted(found.items()))}", flush=True)


def main(*arguments: str) -> None:
    sittings = next((int(word) for word in arguments if word.isdigit()), 20)
    parts = {word for word in arguments if not word.isdigit()} or {"tests", "placement"}
    if "tests" in parts:
        tests(sittings)
    if "placement" in parts:
        placement(sittings)


if __name__ == "__main__":
    main(*sys.argv[1:])
