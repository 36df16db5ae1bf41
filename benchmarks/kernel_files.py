#!/usr/bin/env python3
"""Runs piglit's kernel test files with clrun and with cl-program-tester, cold, and compares verdicts and times.

With --parsing, times the reading of ever larger files instead.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import piglit
from timing import cold_caches, device_names, timed


def run_piglit(folder: Path, jobs: int) -> dict[str, Any]:
    with cold_caches() as env:
        cost, output = timed(lambda: piglit.run_files(folder, piglit.kernel_files(folder), jobs, env))
    return asdict(cost) | {"output": output}


def run_clrun(build: Path, folder: Path, jobs: int) -> dict[str, Any]:
    with cold_caches() as env, tempfile.NamedTemporaryFile() as counter, tempfile.TemporaryDirectory() as scratch:
        counter.truncate(8)
        env["OPENCL_LAYERS"] = str(build / "tests/libfaulty_driver.so")
        env |= {"CLRUN_FAULT": "stopwatch", "CLRUN_FAULT_MARK": counter.name}
        report = Path(scratch) / "report.json"
        command = [str(build / "clrun"), "-j", str(jobs), "--json", str(report), *piglit.FOLDERS]
        cost, _ = timed(lambda: subprocess.run(command, cwd=folder, env=env, capture_output=True, check=False))
        results = json.loads(report.read_text())["devices"][0]["results"]
        return asdict(cost) | {"output": results, "driver": int.from_bytes(counter.read(), sys.byteorder) / 1e9}


def saved_or_made(path: Path | None, make: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    run: dict[str, Any] = json.loads(path.read_text()) if path and path.exists() else make()
    if path:
        path.write_text(json.dumps(run))
    return run


def listed_ids(clrun: Path, file: Path | str, folder: Path | None = None) -> list[str]:
    return subprocess.run([clrun, "list", file], cwd=folder, capture_output=True, text=True, check=True).stdout.split()


def id_endings(clrun: Path, names: list[str]) -> list[str]:
    """The last part of the id of each name, in order. clrun lists ids sorted, so it is given one more at a time."""
    endings: list[str] = []
    with tempfile.NamedTemporaryFile("w", suffix=".program_test") as file:
        for count in range(1, len(names) + 1):
            tests = "".join(f"[test]\nname: {name}\n" for name in names[:count])
            Path(file.name).write_text(f"[config]\nkernel_name: k\n{tests}[program source]\nk")
            (new,) = {test.rsplit("/")[-1] for test in listed_ids(clrun, file.name)} - set(endings)
            endings.append(new)
    return endings


def piglit_verdicts_by_id(clrun: Path, ids: list[str], output: str) -> dict[str, str]:
    """The verdict on the file stands for each test that piglit does not name."""
    tests = piglit.test_verdicts(output)
    verdicts = dict.fromkeys(ids, piglit.file_verdict(output))
    if any(verdict != verdicts[ids[0]] for _, verdict in tests):
        endings = id_endings(clrun, [name for name, _ in tests])
        file_id = ids[0].rsplit("/", 1)[0]
        verdicts |= {f"{file_id}/{ending}": verdict for ending, (_, verdict) in zip(endings, tests, strict=True)}
    return verdicts


def compare_verdicts(clrun: Path, folder: Path, theirs: dict[str, str], ours: list[Any]) -> None:
    results = {result["id"]: result for result in ours}
    tally: Counter[str] = Counter()
    for file, output in theirs.items():
        for test, verdict in piglit_verdicts_by_id(clrun, listed_ids(clrun, file, folder), output).items():
            status = results[test]["status"]
            tally[f"both {status}" if status == verdict else "different"] += 1
            if status != verdict:
                print(f"{test}: piglit {verdict}, clrun {status}: {results[test].get('message', '')}")
    print(f"{len(theirs)} files: {', '.join(f'{count} {kind}' for kind, count in tally.most_common())}")


def compare_with_piglit(options: argparse.Namespace) -> None:
    build, folder, jobs = options.build.resolve(), options.piglit, options.jobs
    print("Devices:", "; ".join(device_names(build / "clrun")))
    theirs = saved_or_made(options.piglit_run, lambda: run_piglit(folder, jobs))
    ours = saved_or_made(options.clrun_run, lambda: run_clrun(build, folder, jobs))
    compare_verdicts(build / "clrun", folder, theirs["output"], ours["output"])
    for name, run in (("piglit", theirs), ("clrun", ours)):
        print(f"{name:8}{run['wall']:8.1f} s, {run['cpu']:8.1f} CPU-s, {jobs} at a time")
    print(f"clrun is {theirs['wall'] / ours['wall']:.2f} times as fast, {theirs['cpu'] / ours['cpu']:.2f} by CPU time")
    print(f"Its workers' time is {jobs * ours['wall'] / ours['driver']:.3f} times that inside the driver")


def one_long_array(size: int) -> str:
    count = size // 10
    values = [f"{random.uniform(1, 9):.7f}" for _ in range(count)]
    lines = (" ".join(values[start : start + 100]) for start in range(0, count, 100))
    return f"[test]\narg_out: 0 buffer float[{count}] " + " \\\n".join(lines) + "\n"


def many_tests(size: int) -> str:
    return "".join(
        f"[test]\nname: case {i:07}\narg_out: 0 buffer int[20] {'1234567 ' * 20}\n" for i in range(size // 212)
    )


def time_parsing(clrun: Path) -> None:
    for shape in (one_long_array, many_tests):
        for megabytes in (1, 5, 10, 25, 50):
            with tempfile.NamedTemporaryFile("w", suffix=".cl") as file:
                file.write(f"/*!\n[config]\nkernel_name: k\n{shape(megabytes * 10**6)}!*/\nkernel void k() {{}}\n")
                file.flush()
                cost, _ = timed(
                    partial(subprocess.run, [clrun, "list", file.name], stdout=subprocess.DEVNULL, check=True)
                )
            print(f"{shape.__name__:15}{megabytes:3} MB {cost.cpu:7.3f} CPU-s {cost.cpu / megabytes * 1e3:6.1f} ms/MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the tests, such as build/test")
    parser.add_argument("--piglit", type=Path, default=Path("/usr/lib/x86_64-linux-gnu/piglit"))
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--piglit-run", type=Path, help="keep piglit's run in this file, and reuse it if it is there")
    parser.add_argument("--clrun-run", type=Path, help="the same for clrun's")
    parser.add_argument("--parsing", action="store_true")
    options = parser.parse_args()
    if options.parsing:
        time_parsing(options.build / "clrun")
    else:
        compare_with_piglit(options)


if __name__ == "__main__":
    main()
