"""Counts the losing starts of `+1`, `*2` on two heaps, by the memoised recursion taught in class."""

import sys
from functools import cache

THRESHOLD = int(sys.argv[1])


@cache
def score(a: int, b: int) -> int:
    if a + b >= THRESHOLD:
        return 0
    after = [score(a + 1, b), score(a, b + 1), score(a * 2, b), score(a, b * 2)]
    losses = [value for value in after if value <= 0]
    return 1 - max(losses) if losses else -max(after)


# From the end of the game backwards, so that the recursion stays shallow.
starts = ((a, b) for a in range(THRESHOLD - 1, 0, -1) for b in range(THRESHOLD - 1 - a, 0, -1))
print(sum(score(a, b) < 0 for a, b in starts))
