"""Questions about events, each as Icepool would be asked it. Given one, this prints its time and its answer."""

import sys
import time
from collections.abc import Callable

from icepool import Deck, Die, Vector, d, multiset_function


def sum_and_sixes(dice: int) -> Die:
    return dice @ d(6).map(lambda face: Vector((face, int(face == 6))))


def high_sum_given_sixes(dice: int, above: int, sixes: int) -> Die:
    return sum_and_sixes(dice).reroll(lambda roll: roll[1] < sixes, depth="inf").map(lambda roll: roll[0] > above)


def kept_sum_given_a_one(dice: int, faces: int, kept: int, least: int) -> Die:
    @multiset_function
    def both(pool):  # type: ignore[no-untyped-def]
        return pool.highest(kept).sum(), pool.keep_outcomes([1]).size()

    rolls = both(d(faces).pool(dice))
    return rolls.reroll(lambda roll: roll[1] == 0, depth="inf").map(lambda roll: roll[0] >= least)


def even_product(dice: int) -> Die:
    odd = d(6) % 2
    product = odd
    for _ in range(dice - 1):
        product *= odd
    return product == 0


def high_half_with_a_six() -> Die:
    @multiset_function
    def both(pool):  # type: ignore[no-untyped-def]
        return pool.sum(), pool.highest(1).sum()

    return both(d(6).pool(8)).map(lambda roll: roll[0] // 2 > 14 and roll[1] == 6)


def bridge_points(least: int) -> Die:
    return Deck({0: 36, 1: 4, 2: 4, 3: 4, 4: 4}).deal(13).sum() >= least


def three_sixes_in_a_row(dice: int) -> Die:
    return Die([0]).map(lambda run, face: 3 if run == 3 else (run + 1) * face, d(6) == 6, repeat=dice) == 3


def every_face_within(faces: int, rolls: int) -> Die:
    return Die([0]).map(lambda seen, face: seen + (face > seen), d(faces), repeat=rolls) == faces


def ruin(stake: int) -> Die:
    step = Die({-1: 19, 1: 18})
    return Die([0]).map(lambda total, gain: total if abs(total) == stake else total + gain, step, repeat="inf") == stake


POINTS = "4 * (number of aces) + 3 * (number of kings) + 2 * (number of queens) + (number of jacks)"

# Each gives a die that is true where the event holds.
QUESTIONS: dict[str, Callable[[], Die]] = {
    "40d6: sum > 140 given at least 8 6s": lambda: high_sum_given_sixes(40, 140, 8),
    "100d6: sum > 350 given at least twenty 6s": lambda: high_sum_given_sixes(100, 350, 20),
    "57d365: 2 of a kind": lambda: d(365).pool(57).unique().size() < 57,
    "5d6: 3 of a kind": lambda: d(6).pool(5).largest_count() >= 3,
    "30d20kh10: sum >= 150 given at least one 1": lambda: kept_sum_given_a_one(30, 20, 10, 150),
    "100d6: max - min = 5": lambda: d(6).pool(100)[-1, ..., 1].sum() == 5,
    "100d100: max = 100": lambda: d(100).highest(100) == 100,
    "100d6: product is even": lambda: even_product(100),
    "500d6: at least 100 6s": lambda: 500 @ (d(6) == 6) >= 100,
    "2d6: first > second": lambda: d(6) > d(6),
    "2d2000: first > second": lambda: d(2000) > d(2000),
    "5d6: (rolls until all same) <= 3": lambda: 3 @ (d(6).pool(5).largest_count() == 5) >= 1,
    "4d100: product > 5000000": lambda: d(100) * d(100) * d(100) * d(100) > 5000000,
    "floor(8d6/2): sum > 14 and max = 6": high_half_with_a_six,
    "101d100: median > 55": lambda: d(100).middle(101) > 55,
    "3000d6: three 6s in a row": lambda: three_sixes_in_a_row(3000),
    "d20: (rolls until every face) <= 200": lambda: every_face_within(20, 200),
    "d{-1:19,1:18}: running total = 50 before running total = -50": lambda: ruin(50),
    "5 cards: full house": lambda: Deck(range(13), times=4).deal(5).all_counts() == (3, 2),
    f"13 cards: {POINTS} >= 20": lambda: bridge_points(20),
    "104 cards from 8 packs: 14 of a kind": lambda: Deck(range(13), times=32).deal(104).largest_count() >= 14,
}

if __name__ == "__main__":
    start = time.perf_counter()
    chance = QUESTIONS[sys.argv[1]]().probability(True)
    print(1e3 * (time.perf_counter() - start), chance)
