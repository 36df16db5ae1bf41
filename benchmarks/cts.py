#!/usr/bin/env python3
"""Times clrun beside the matching programs of the Khronos CTS, on one device and with cold caches.

The CTS gets every core: its subtests run side by side, in few enough processes that starting them costs little.
"""

import argparse
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cts_work import WORKS, Peer, Work
from timing import Command, Cost, announce_only_device, cold_caches, timed

CASES_A_PROCESS = 10
MOST_PROCESSES = 32
TIMED_OUT = 124


def run_logged(command: Command, env: dict[str, str], log: Path, cwd: Path | None = None) -> int:
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("wb") as output:
        return subprocess.run(command, env=env, cwd=cwd, stdout=output, stderr=output, check=False).returncode


def subtests_of(peer: Peer, program: Path) -> list[str]:
    if peer.numbered:
        return [f"{first} {CASES_A_PROCESS}" for first in range(0, peer.numbered, CASES_A_PROCESS)]
    names = peer.only or subprocess.run([program, "--list"], capture_output=True, text=True, check=True).stdout
    return [name for name in names.split() if name not in peer.without.split()]


def time_peer(peer: Peer, options: argparse.Namespace) -> Cost:
    program: Path = options.cts / "test_conformance" / peer.path
    subtests = subtests_of(peer, program)
    taken = subtests[:: options.every]
    count = len(taken) if peer.numbered else min(len(taken), MOST_PROCESSES)
    shares = [" ".join(taken[first::count]) for first in range(count)]
    limit = ["timeout", "-k", "1", str(options.limit)]

    def run(share: str) -> int:
        log = options.logs / program.name / f"{share.split()[0]}.log"
        return run_logged([*limit, program, *peer.flags.split(), *share.split()], env, log, program.parent)

    with cold_caches() as env, ThreadPoolExecutor(1 if peer.threaded else len(os.sched_getaffinity(0))) as pool:
        cost, codes = timed(lambda: list(pool.map(run, shares)))
    stopped = codes.count(TIMED_OUT)
    failed = sum(code not in (0, TIMED_OUT) for code in codes)
    endings = f"of {count} processes, {failed} failed and {stopped} reached the limit"
    print_cost(program.name, cost, f"{len(taken)} of {len(subtests)} subtests; {endings}")
    scale = len(subtests) / len(taken)
    return Cost(cost.wall * scale, cost.cpu * scale)


def compare(name: str, work: Work, options: argparse.Namespace) -> tuple[Cost, Cost]:
    print(f"{name}, at {work.level}")
    report = options.logs / f"{name}.json"
    command = [options.clrun, "--json", report, "--level", work.level, *work.selectors.split()]
    with cold_caches() as env:
        ours, code = timed(lambda: run_logged(command, env, report.with_suffix(".log")))
    print_cost("clrun", ours, f"exit {code}")
    theirs = total([time_peer(peer, options) for peer in work.peers])
    print_ratio(ours, theirs)
    return ours, theirs


def total(costs: list[Cost]) -> Cost:
    return Cost(sum(cost.wall for cost in costs), sum(cost.cpu for cost in costs))


def print_cost(name: str, cost: Cost, remark: str) -> None:
    print(f"  {name:26} {cost.wall:7.1f} s {cost.cpu:8.1f} CPU-s  {remark}", flush=True)


def print_ratio(ours: Cost, theirs: Cost) -> None:
    print(f"  clrun {ours.wall:.1f} s, CTS {theirs.wall:.1f} s: {theirs.wall / ours.wall:.1f} times as fast,", end=" ")
    print(f"{theirs.cpu / ours.cpu:.1f} times in CPU time", flush=True)


def main() -> None:
    def absolute(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clrun", type=absolute, help="the program, such as build/release/clrun")
    parser.add_argument("cts", type=absolute, help="the folder in which the CTS was built")
    parser.add_argument("works", nargs="+", choices=WORKS)
    parser.add_argument("--logs", type=absolute, default=absolute("build/cts-logs"), help="for both sides' output")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="run every Nth CTS subtest, and scale up")
    parser.add_argument("--limit", type=int, default=600, metavar="SECONDS", help="stop a CTS process after this long")
    options = parser.parse_args()
    paths = [options.cts / "test_conformance" / peer.path for name in options.works for peer in WORKS[name].peers]
    if missing := [str(path) for path in paths if not os.access(path, os.X_OK)]:
        parser.error(f"not built: {', '.join(missing)}")
    announce_only_device(options.clrun, parser)

    pairs = [compare(name, WORKS[name], options) for name in options.works]
    if len(pairs) > 1:
        print("In all")
        print_ratio(total([ours for ours, _ in pairs]), total([theirs for _, theirs in pairs]))


if __name__ == "__main__":
    main()
