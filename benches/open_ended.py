"""Exploding dice and functions, as Icepool would be given them. Given one, this prints its time and its chances."""

import sys
import time
from collections.abc import Callable

from icepool import Die, d, highest

# Icepool stops exploding at some depth. These are the least with which every row of our table is exact.
TABLES: dict[str, Callable[[], Die]] = {
    "5d10!!kh3": lambda: d(10).explode(depth=13).pool(5).highest(3).sum(),
    "max(d8!,d6!)": lambda: highest(d(8).explode(depth=10), d(6).explode(depth=13)),
    "(3d6)d6": lambda: (3 @ d(6)) @ d(6),
    "d100*d100": lambda: d(100) * d(100),
}

if __name__ == "__main__":
    start = time.perf_counter()
    die = TABLES[sys.argv[1]]()
    ms = 1e3 * (time.perf_counter() - start)
    print(ms, *(f"{outcome}:{die.probability(outcome)}" for outcome in die))
