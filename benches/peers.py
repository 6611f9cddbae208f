"""Checks dicesum's counts against FLINT, Icepool and SciPy, then prints the timings of one run as Markdown."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version

from events import QUESTIONS
from flint import fmpz, fmpz_poly
from open_ended import TABLES

PROGRAM = os.path.join(os.environ.get("CARGO_TARGET_DIR", "target"), "release", "dicesum")
WEIGHTED = "1000d{1:10,2:4,3:2,4:2,5:1,6:1}"
FLINT: dict[str, Callable[[], fmpz_poly]] = {
    "1000d6": lambda: fmpz_poly([1] * 6) ** 1000,
    "10000d6": lambda: fmpz_poly([1] * 6) ** 10000,
    "100d100": lambda: fmpz_poly([1] * 100) ** 100,
    "1000d100": lambda: fmpz_poly([1] * 100) ** 1000,
    # One power of the product is quicker than the product of two powers.
    "1000d6+1000d8": lambda: (fmpz_poly([1] * 6) * fmpz_poly([1] * 8)) ** 1000,
    WEIGHTED: lambda: fmpz_poly([10, 4, 2, 2, 1, 1]) ** 1000,
}
LIMITS = ["1000d6", "10000d6", "30000d6", "1000000d6", "100d100", "1000d100", "100d1000", "d1000000", "1000d6+1000d8", WEIGHTED,
          "100d20kh50", "d{1,1000000000}"]  # fmt: skip
# Each run is a new process, so that Icepool's cache is cold.
ICEPOOL = """
import icepool, time
start = time.perf_counter()
die = icepool.d(20).pool(100).highest(50).sum()
print(1e3 * (time.perf_counter() - start), *die.quantities())
"""
CENTRE = "1000000d6 = 3500000"
SCIPY = """
import numpy, scipy.signal, time
start = time.perf_counter()
power = die = numpy.full(6, 1 / 6)
for bit in bin(1_000_000)[3:]:
    power = scipy.signal.fftconvolve(power, power)
    if bit == "1":
        power = numpy.convolve(power, die)
print(1e3 * (time.perf_counter() - start), power[2_500_000])
"""
KEPT = ["4d10000kh3", "1000d20dl1", "1000d100dl1"]
WITHOUT_A_PEER = ["4684d6+100d20kh50 > 17200", "1000d85734: 2 of a kind", "313d365: 5 of a kind"]
HIGHEST = "100000d6kh1"
Figures = dict[tuple[str, str], float]


def best_ms(work: Callable[[], object]) -> float:
    """The best of at least five runs and a second's worth."""
    times: list[float] = []
    while len(times) < 5 or sum(times) < 1:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result
    return 1e3 * min(times)


def run(*arguments: str) -> None:
    subprocess.run([PROGRAM, *arguments], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def our_counts(dice: str) -> Iterator[fmpz]:
    with subprocess.Popen([PROGRAM, "table", dice, "--format", "csv"], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout and next(process.stdout).startswith("sum,count")
        yield from (fmpz(line.split(",")[1]) for line in process.stdout)


def check(dice: str, expected: list[fmpz]) -> None:
    if not all(ours == theirs for ours, theirs in zip(our_counts(dice), expected, strict=True)):
        sys.exit(f"the counts of {dice} differ from the peer's")


def icepool_ms(question: str) -> float:
    """The best of three runs, or of as many as begin within ten seconds. Its answer must be ours."""
    ours = json.loads(subprocess.check_output([PROGRAM, "prob", question, "--format", "json"]))["fraction"]
    times: list[float] = []
    while len(times) < 3 and sum(times) < 10_000:
        ms, fraction = subprocess.check_output([sys.executable, "-B", "benches/events.py", question], text=True).split()
        if fraction != ours:
            sys.exit(f"the answer to {question} differs from the peer's")
        times.append(float(ms))
    return min(times)


def as_library_dice(dice: str) -> str:
    """The library gives no endless table, so it is asked for dice with the same rows."""
    rest = json.loads(subprocess.check_output([PROGRAM, "table", dice, "--format", "json"])).get("beyond")
    return f"min({dice},{rest['from']})" if rest else dice


def icepool_table_ms(dice: str) -> float:
    """The best of five runs. Each row that we list must be the peer's too."""
    ours = json.loads(subprocess.check_output([PROGRAM, "table", dice, "--format", "json"]))
    runs = [subprocess.check_output([sys.executable, "-B", "benches/open_ended.py", dice], text=True).split() for _ in range(5)]
    theirs = dict(entry.split(":") for entry in runs[0][1:])
    for row in ours["rows"]:
        count, total = map(fmpz, theirs[str(row["sum"])].split("/"))
        if count * fmpz(ours["total"]) != fmpz(row["count"]) * total:
            sys.exit(f"the chances of {dice} differ from the peer's")
    return min(float(one[0]) for one in runs)


def our_figures() -> Figures:
    command = ["cargo", "bench", "--locked", "--quiet", "--bench", "measure"]
    variables = {**os.environ, "QUESTIONS": "\n".join(QUESTIONS), "COMPOUND": "\n".join(map(as_library_dice, TABLES))}
    lines = subprocess.check_output(command, env=variables, text=True).splitlines()
    return {(name, dice): float(figure) for name, dice, figure in (line.split("\t") for line in lines)}


def table(headings: list[str], rows: list[list[object]]) -> None:
    def cell(value: object) -> str:
        return f"{float(f'{value:.3g}'):,g}" if isinstance(value, float) else str(value)

    for row in [headings, ["---"] * len(headings), *rows]:
        print("|", " | ".join(map(cell, row)), "|")
    print()


def within_limits(dice: str) -> tuple[float, float]:
    """The milliseconds and peak MiB of one question, in 2 GiB of address space."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [PROGRAM, "prob", f"{dice} >= 3000"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{dice} failed")
    return 1e3 * (time.perf_counter() - start), usage.ru_maxrss / 1024


def other_work() -> list[list[object]]:
    return [
        ["`roll 1d6 --times 100000000`", best_ms(lambda: run("roll", "1d6", "--times", "100000000"))],
        ["`roll 100d6 --times 1000000`", best_ms(lambda: run("roll", "100d6", "--times", "1000000"))],
        *([f"`table {dice}`", best_ms(partial(run, "table", dice))] for dice in KEPT),
        *([f'`prob "{question}"`', best_ms(partial(run, "prob", question))] for question in WITHOUT_A_PEER),
    ]


def flint_printing() -> None:
    with open(os.devnull, "w") as nowhere:
        for count in FLINT["10000d6"]().coeffs():
            print(count, file=nowhere)


def scipy_centre_ms() -> float:
    """The best of three runs. Its answer must be ours to six digits."""
    ours = json.loads(subprocess.check_output([PROGRAM, "prob", CENTRE, "--format", "json"]))["probability"]
    runs = [subprocess.check_output([sys.executable, "-c", SCIPY], text=True).split() for _ in range(3)]
    if abs(float(runs[0][1]) / ours - 1) > 1e-6:
        sys.exit(f"the answer to {CENTRE} differs from the peer's")
    return min(float(ms) for ms, _ in runs)


def main() -> None:
    # First, while this process is small: a child's peak memory starts from its parent's.
    limits = {dice: within_limits(dice) for dice in LIMITS}
    ours = our_figures()
    flint: dict[str, float] = {}
    for dice, power in FLINT.items():
        check(dice, power().coeffs())
        flint[dice] = best_ms(power)
    runs = [subprocess.check_output([sys.executable, "-c", ICEPOOL], text=True).split() for _ in range(3)]
    check("100d20kh50", [fmpz(count) for count in runs[0][1:]])
    events = {question: icepool_ms(question) for question in QUESTIONS}
    compound = {dice: icepool_table_ms(dice) for dice in TABLES}
    print(f"All counts equal those of python-flint {version('python-flint')} and icepool {version('icepool')}.")
    print(f"The FFT is that of SciPy {version('scipy')}.\n")

    table(
        ["dice", "FLINT ms", "table ms", "ratio", "copied out ms", "ratio", "floor ms"],
        [[f"`{dice}`", peer, ours["table", dice], peer / ours["table", dice], ours["copied out", dice],
          peer / ours["copied out", dice], ours["floor", dice]] for dice, peer in flint.items()],
    )  # fmt: skip
    races = [
        ("launch to first screen, `10000d6`", "FLINT", flint["10000d6"], ours["first screen", "10000d6"]),
        ("launch to first screen, `1000d100`", "FLINT", flint["1000d100"], ours["first screen", "1000d100"]),
        ("launch to first screen, `1000000d6`", "FLINT, `10000d6`", flint["10000d6"], ours["first screen", "1000000d6"]),
        (f'`prob "{CENTRE}"`', "SciPy", scipy_centre_ms(), best_ms(lambda: run("prob", CENTRE))),
        ("`table 10000d6 --format csv`", "FLINT, printing", best_ms(flint_printing),
         best_ms(lambda: run("table", "10000d6", "--format", "csv"))),
        ("thirty `→` at once at `10000d6`", "FLINT", flint["10000d6"], ours["thirty keys", "10000d6"]),
        ("`table 100d20kh50`", "Icepool", min(float(one[0]) for one in runs), best_ms(lambda: run("table", "100d20kh50"))),
        (f'`prob "{HIGHEST} = 6"`', "Icepool", compound[HIGHEST], best_ms(lambda: run("prob", f"{HIGHEST} = 6"))),
    ]  # fmt: skip
    table(["work", "peer", "peer ms", "dicesum ms", "ratio"], [[*race, race[2] / race[3]] for race in races])
    table(
        ["question", "Icepool ms", "dicesum ms", "ratio"],
        [[f"`{text}`", peer, ours["event", text], peer / ours["event", text]] for text, peer in events.items()],
    )
    table(
        ["dice", "Icepool ms", "dicesum ms", "ratio", "`table` ms"],
        [[f"`{dice}`", peer, (own := ours["compound", as_library_dice(dice)]), peer / own, best_ms(lambda: run("table", dice))]
         for dice, peer in compound.items()],
    )  # fmt: skip
    keys = [[name, f"`{dice}`", figure] for (name, dice), figure in ours.items() if name in ("change of dice", "other key")]
    table(["key", "dice", "ms to its frame"], keys)
    held = [[f"`{dice}`", figure] for (name, dice), figure in ours.items() if name == "held key"]
    table(["dice", "new tables a second"], held)
    table(
        ["dice", "`prob` ms", "peak MiB", "full row MiB"],
        [[f"`{dice}`", *figures, ours.get(("row MiB", dice), "")] for dice, figures in limits.items()],
    )
    table(["dice", "explorer's peak MiB"], [[f"`{dice}`", mib] for (name, dice), mib in ours.items() if name == "explorer MiB"])
    table(["work", "ms"], other_work())


if __name__ == "__main__":
    main()
