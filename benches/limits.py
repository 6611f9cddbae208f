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
    "999999d6+100d20kh50",
]

print("| largest admitted | limit met | seconds | peak MiB |\n| --- | --- | --- | --- |")
for dice in TOO_LARGE:
    refusal = subprocess.run([PROGRAM, "table", dice], capture_output=True, text=True, check=False).stderr
    largest = re.findall(r"up to (\S+) would fit", refusal)[0]
    one_more = re.sub(r"^\d+", lambda count: str(int(count[0]) * 21 // 20), largest)
    if "kh500000" in dice:
        one_more = re.sub(r"\d+$", lambda count: str(int(count[0]) * 21 // 20), one_more)
    refusal = subprocess.run([PROGRAM, "prob", f"{one_more} > 0"], capture_output=True, text=True, check=False).stderr
    start = time.perf_counter()
    process = subprocess.Popen([PROGRAM, "prob", f"{largest} > 0"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, largest
    limit = "memory" if "GiB" in refusal else "time" if "minute" in refusal else "digits"
    print(f"| `{largest}` | {limit} | {time.perf_counter() - start:.1f} | {usage.ru_maxrss // 1024} |", flush=True)
