#!/usr/bin/env python3
"""Times what should answer at once: --help, list, devices beside clinfo, and the runner's cost for each test."""

import argparse
import os
from pathlib import Path

from timing import device_names, medians

SCRIPTED_TESTS = 5000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the tests, such as build/test")
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    build: Path = options.build.resolve()
    clrun = build / "clrun"
    print("Devices:", "; ".join(device_names(clrun)))

    help_time, list_time = medians([[clrun, "--help"], [clrun, "list"]], options.runs)
    print(f"clrun --help   {help_time * 1e3:8.1f} ms")
    print(f"clrun list     {list_time * 1e3:8.1f} ms")

    ours, full, brief = medians([[clrun, "devices"], ["clinfo"], ["clinfo", "-l"]], options.runs)
    print(f"clrun devices  {ours * 1e3:8.1f} ms")
    print(f"clinfo         {full * 1e3:8.1f} ms  clrun takes {ours / full:.2f} times as long")
    print(f"clinfo -l      {brief * 1e3:8.1f} ms  clrun takes {ours / brief:.2f} times as long")

    # Tests that do nothing, on a driver that does nothing, leave only the runner and the report.
    mock = dict(os.environ) | {"OCL_ICD_VENDORS": str(build / "tests/libmock_driver.so")}
    (run,) = medians([[build / "clrun_scripted", "-j", "1", "--json", "/dev/null", "many"]], options.runs, mock)
    print(f"runner         {run / SCRIPTED_TESTS * 1e3:8.3f} ms a test, over {SCRIPTED_TESTS} empty tests")


if __name__ == "__main__":
    main()
