"""Exploding dice, functions and kept dice, as Icepool would be given them. Given one, this prints its time and its chances."""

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
    "100000d6kh1": lambda: d(6).highest(100000),
}

if __name__ == "__main__":
    start = time.perf_counter()
    die = TABLES[sys.argv[1]]()
    ms = 1e3 * (time.perf_counter() - start)
    sys.set_int_max_str_digits(0)
    print(ms, *(f"{outcome}:{die.quantity(outcome)}/{die.denominator()}" for outcome in die))
