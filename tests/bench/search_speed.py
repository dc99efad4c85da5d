#!/usr/bin/env python3
"""Times indt induce beside another build's search for 8 leaves, on the sets of a folder with a sets.tsv.

The runs of a set follow each other, so that a busy machine slows all of them alike.
"""

import argparse
import csv
import statistics
import subprocess
import time
from pathlib import Path

EIGHT_LEAVES = ["--max-leaves", "8"]
SEARCHES: dict[str, list[str]] = {
    "8 leaves": EIGHT_LEAVES, "with pairs": [*EIGHT_LEAVES, "--pairs"], "its own size": []}


def seconds_of(program: str, data: Path, options: list[str]) -> float:
    with open(data, newline="") as file:
        target = next(csv.reader(file))[-1]
    start = time.monotonic()
    subprocess.run([program, "induce", data, "--target", target, *options], check=True, capture_output=True)
    return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("peer", help="the other build's program")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    with open(arguments.folder / "sets.tsv", newline="") as file:
        sets = list(csv.DictReader(file, delimiter="\t"))

    peer: list[float] = []
    ours: dict[str, list[float]] = {name: [] for name in SEARCHES}
    for one in sets:
        data = arguments.folder / f"{one['name']}.csv"
        runs = []
        for seed in range(arguments.seeds):
            common = ["--task", one["task"], "--seed", str(seed)]
            runs.append([seconds_of(arguments.peer, data, common + EIGHT_LEAVES)] +
                        [seconds_of(arguments.program, data, common + options) for options in SEARCHES.values()])
        for times, seconds in zip([peer, *ours.values()], zip(*runs)):
            times.append(statistics.mean(seconds))
        ratios = "".join(f"  {name} {times[-1] / peer[-1]:.2f}" for name, times in ours.items())
        print(f"{one['name']:18} peer {peer[-1]:5.2f} s{ratios}", flush=True)

    print(f"The peer takes {statistics.mean(peer):.2f} s on average.")
    for name, times in ours.items():
        worst = max(own / other for own, other in zip(times, peer))
        print(f"{name}: {statistics.mean(times):.2f} s, ratio {sum(times) / sum(peer):.2f}, at worst {worst:.2f}")


if __name__ == "__main__":
    main()
