#!/usr/bin/env python3
"""Times each suite at each level, one test by its id, and `repro` of a failure, on one device with cold caches."""

import argparse
import json
import subprocess
from pathlib import Path

from timing import Command, announce_only_device, cold_caches, timed

SUITES = ["basic", "builtins", "language", "runtime"]
SINGLE_TESTS = ["runtime/device/query/CL_DEVICE_NAME", "basic/vectAdd/int", "builtins/math/log1p/float"]


def show_time(label: str, command: Command) -> None:
    with cold_caches() as env:
        cost, done = timed(lambda: subprocess.run(command, env=env, capture_output=True, check=False))
    print(f"{label:60} {cost.wall:8.2f} s {cost.cpu:8.2f} CPU-s  exit {done.returncode}", flush=True)


def first_failure(report: Path) -> str | None:
    results = json.loads(report.read_text())["devices"][0]["results"]
    return next((result["id"] for result in results if result["status"] == "fail"), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clrun", type=Path)
    parser.add_argument("--levels", nargs="+", default=["quick", "standard"])
    parser.add_argument("--suites", nargs="+", default=SUITES)
    parser.add_argument("--exclude", action="append", default=[], metavar="SELECTOR")
    parser.add_argument("--reports", type=Path, default=Path("build/sweep"), help="where the reports go")
    options = parser.parse_args()
    clrun: Path = options.clrun.resolve()
    announce_only_device(clrun, parser)
    options.reports.mkdir(parents=True, exist_ok=True)
    excluded = [word for selector in options.exclude for word in ("--exclude", selector)]

    for test in SINGLE_TESTS:
        show_time(test, [clrun, "--no-json", test])
    for level in options.levels:
        for suite in options.suites:
            report = options.reports / f"{suite}-{level}.json"
            show_time(f"{suite} at {level}", [clrun, "--json", report, "--level", level, suite, *excluded])
            if failure := first_failure(report):
                show_time(f"  repro {failure}", [clrun, "repro", report, failure, "--output", options.reports])


if __name__ == "__main__":
    main()
