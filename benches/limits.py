"""Runs the largest dice of each kind that dicesum admits, to show how its cost estimate compares with the truth."""

import os
import subprocess
import sys
import time

PROGRAM = os.path.join(os.environ.get("CARGO_TARGET_DIR", "target"), "release", "dicesum")
# Each has # for a number that grows. The half of it is #/2.
FAMILIES = [
    "#d6",
    "#d100",
    "#d{1:10,2:4,3:2,4:2,5:1,6:1}",
    "#d{1:0.12345678901234567891,2:0.3,5:0.57654321098765432109}",
    "#d{1,2,1000000}",
    "#d20kh#/2",
    "#d6dl1",
    "#d100dl1",
    "#d6dl20",
    "#d6+100d20kh50",
    "#d6: sum > 2500 given at least 170 6s",
    "#d6: number of 1s = number of 2s and number of 3s = number of 4s",
    "#d20kh5: sum > 90 given number of 1s > number of 2s",
    "#d6+20d8+20d10: 15 of a kind",
    "#d6: sum > 900 given 60 of a kind",
    "#d20: most of a kind",
    "#d100: range",
    "#d100: straight of 10",
    "4d#: product is square",
    "2d#: first mod second = 0",
]
SECONDS_FOR_A_REFUSAL = 1.5
NEAR_ENOUGH = 1.03


def typed(family: str, number: int) -> str:
    return family.replace("#/2", str(number // 2)).replace("#", str(number))


def command(text: str) -> list[str]:
    """`prob` would estimate a sum where its table is refused."""
    return [PROGRAM, "prob" if ": " in text else "table", text]


def limit_passed_by(text: str) -> str | None:
    try:
        process = subprocess.run(command(text), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, timeout=SECONDS_FOR_A_REFUSAL)
    except subprocess.TimeoutExpired:
        return None
    cause = process.stderr.decode().partition("\n")[0]
    return None if "limit" not in cause else "memory" if "GiB" in cause else "time" if "minute" in cause else "size"


def measure(family: str) -> None:
    admitted, refused, limit = 21, 1_000_000, None
    while refused > max(NEAR_ENOUGH * admitted, admitted + 1):
        middle = max(int((admitted * refused) ** 0.5), admitted + 1)
        if passed := limit_passed_by(typed(family, middle)):
            refused, limit = middle, passed
        else:
            admitted = middle

    largest, start = typed(family, admitted), time.perf_counter()
    process = subprocess.Popen(command(largest), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, largest

    print(f"| `{largest}` | {limit} | {time.perf_counter() - start:.1f} | {usage.ru_maxrss // 1024} |", flush=True)


if __name__ == "__main__":
    print("| largest admitted | limit met | seconds | peak MiB |\n| --- | --- | --- | --- |")
    for family in sys.argv[1:] or FAMILIES:
        measure(family)
