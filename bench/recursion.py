"""Counts the losing starts of `+1`, `*2` on two heaps, by the memoised recursion taught in class.

The arguments are which heap may be doubled (any, smaller or odd), the threshold, and perhaps the
greatest sum with which the last move still wins.
"""

import sys
from functools import cache

DOUBLED, THRESHOLD = sys.argv[1], int(sys.argv[2])
CEILING = int(sys.argv[3]) if sys.argv[3:] else 2 * THRESHOLD


@cache
def score(a: int, b: int) -> int:
    if a + b >= THRESHOLD:
        return 0 if a + b <= CEILING else 1
    after = [score(a + 1, b), score(a, b + 1)]
    if DOUBLED == "any" or (a <= b if DOUBLED == "smaller" else a % 2 == 1):
        after.append(score(a * 2, b))
    if DOUBLED == "any" or (b <= a if DOUBLED == "smaller" else b % 2 == 1):
        after.append(score(a, b * 2))
    losses = [value for value in after if value <= 0]
    return 1 - max(losses) if losses else -max(after)


# From the end of the game backwards, so that the recursion stays shallow.
starts = ((a, b) for a in range(THRESHOLD - 1, 0, -1) for b in range(THRESHOLD - 1 - a, 0, -1))
print(sum(score(a, b) < 0 for a, b in starts))
