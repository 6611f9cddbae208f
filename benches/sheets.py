"""Times `check` on nine million rolls in 512 MiB of address space, beside Python's csv module."""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time

PROGRAM = os.path.join(os.environ.get("CARGO_TARGET_DIR", "target"), "release", "dicesum")
ROLLS = 9_000_000
ROOM = 512 << 20
# The peer is told the layout, so it only counts.
PEER = """
import collections, csv, sys
counts = collections.Counter(cell for row in csv.reader(open(sys.argv[1])) for cell in row)
print([counts[face] for face in "123456"])
"""


def measure(command: list[str]) -> tuple[bytes, float, float]:
    """The output, the seconds and the peak MiB."""
    start = time.perf_counter()
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (ROOM, ROOM)),
    )
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return output, time.perf_counter() - start, usage.ru_maxrss / 1024


def compare(in_a_row: int) -> str:
    generator = random.Random(1)
    with tempfile.NamedTemporaryFile("w") as sheet:
        for _ in range(ROLLS // in_a_row):
            sheet.write(",".join(generator.choices("123456", k=in_a_row)) + "\n")
        sheet.flush()

        ours, seconds, peak = measure([PROGRAM, "check", "d6", sheet.name, "--format", "json"])
        theirs, peer_seconds, peer_peak = measure([sys.executable, "-c", PEER, sheet.name])

    if [row["observed"] for row in json.loads(ours)["rows"]] != json.loads(theirs):
        sys.exit("the tally differs from the peer's")
    return f"| {in_a_row:,} | {seconds:.1f} | {peak:.0f} | {peer_seconds:.1f} | {peer_peak:.0f} |"


if __name__ == "__main__":
    print("| rolls in a row | seconds | peak MiB | Python seconds | Python MiB |")
    print("| --- | --- | --- | --- | --- |")
    for rolls_in_a_row in [1, 10, 3000]:
        print(compare(rolls_in_a_row))
