"""How soon `--help` answers, and the peak memory of `workbench parse` on a text and on ten times that.

python benchmarks/commands.py TEXT [--model NAME] [--words 100000]

TEXT is repeated up to the number of words, and piped in. Memory is read as Linux reports it.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

WORKBENCH = [sys.executable, "-m", "workbench"]


def seconds_for(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([*WORKBENCH, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def peak_megabytes(model: str, text: bytes, copies: int) -> float:
    child = subprocess.Popen(
        [*WORKBENCH, "parse", "--model", model], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    )
    with contextlib.suppress(BrokenPipeError), child.stdin as pipe:
        pipe.writelines([text + b"\n\n"] * copies)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit("The command failed.")
    return usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--model", default="en")
    parser.add_argument("--words", type=int, default=100_000)
    options = parser.parse_args()

    for arguments in (["--help"], ["parse", "--help"]):
        median = statistics.median(seconds_for(*arguments) for _ in range(15))
        print(f"workbench {' '.join(arguments)}: {median:.2f} s (target 0.3 s)", flush=True)
    text = options.text.read_bytes()
    words = len(text.split())
    for copies in (round(times * options.words / words) for times in (1, 10)):
        if copies:
            megabytes = peak_megabytes(options.model, text, copies)
            print(f"{copies * words:,} words between spaces: {megabytes:,.0f} MB (target 1,000)", flush=True)


if __name__ == "__main__":
    main()
