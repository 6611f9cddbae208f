"""Runs the largest dice of each kind that dicesum admits, to show how its cost estimate compares with the truth."""

import os
import re
import subprocess
import time

PROGRAM = os.path.join(os.environ.get("CARGO_TARGET_DIR", "target"), "release", "dicesum")
TOO_LARGE = [
    "999999d6",
    "999999d100",
    "999999d{1:10,2:4,3:2,4:2,5:1,6:1}",
    "999999d{1:0.12345678901234567891,2:0.3,5:0.7}",
    "999999d{1,2,1000000}",
    "999999d20kh500000",
    "999999d6dl1",
    "999999d100dl1",
    "999999d6dl20",
    "999999d6+100d20kh50",
]
# The dice, and what is asked about them.
TOO_LARGE_EVENTS = [
    ("999999d6", ": sum > 2500 given at least 170 6s"),
    ("999999d6", ": number of 1s > number of 2s"),
    ("999999d20kh50", ": sum > 900 given at least one 1"),
    ("999999d6+20d8+20d10", ": 15 of a kind"),
    ("999999d6", ": sum > 900 given 60 of a kind"),
]


def command(text: str) -> list[str]:
    """`prob` would estimate a sum where its table is refused."""
    return [PROGRAM, "prob" if ": " in text else "table", text]


def refusal(text: str) -> str:
    return subprocess.run(command(text), capture_output=True, text=True, check=False).stderr


def a_twentieth_more(count: re.Match[str]) -> str:
    return str(int(count[0]) * 21 // 20 + 1)


def measure(dice: str, asked: str) -> None:
    largest = re.findall(r"up to (\S+) would fit", refusal(dice + asked))[0]
    larger = re.sub(r"^\d+", a_twentieth_more, largest)
    if "kh500000" in dice:
        larger = re.sub(r"\d+$", a_twentieth_more, larger)
    cause = refusal(larger + asked)
    limit = "memory" if "GiB" in cause else "time" if "minute" in cause else "digits"

    start = time.perf_counter()
    process = subprocess.Popen(command(largest + asked), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, largest

    print(f"| `{largest}{asked}` | {limit} | {time.perf_counter() - start:.1f} | {usage.ru_maxrss // 1024} |", flush=True)


if __name__ == "__main__":
    print("| largest admitted | limit met | seconds | peak MiB |\n| --- | --- | --- | --- |")
    for case in [(dice, "") for dice in TOO_LARGE] + TOO_LARGE_EVENTS:
        measure(*case)
