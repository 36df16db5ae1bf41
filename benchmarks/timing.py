"""What the benchmarks share: timing a command, cold caches, and naming the device."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

Command = Sequence[str | Path]


def seconds(command: Command, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> float:
    """Wall time of one run. Exit 1 is a failed test, which real drivers have."""
    start = time.perf_counter()
    done = subprocess.run(command, env=env, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
    elapsed = time.perf_counter() - start
    if done.returncode not in (0, 1):
        print(f"  warning: {' '.join(map(str, command))} ended with {done.returncode}")
    return elapsed


def medians(commands: Sequence[Command], runs: int, env: Mapping[str, str] | None = None) -> list[float]:
    """The commands take turns, so that a change in the machine's load falls on all alike."""
    rounds = [[seconds(command, env) for command in commands] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


@contextmanager
def cold_caches() -> Iterator[dict[str, str]]:
    """An environment in which no driver finds a compiled kernel."""
    with tempfile.TemporaryDirectory() as folder:
        cold = {"POCL_CACHE_DIR": folder, "CUDA_CACHE_DISABLE": "1", "MESA_SHADER_CACHE_DIR": folder}
        yield dict(os.environ) | cold


def device_names(clrun: Path) -> list[str]:
    listing = subprocess.run([clrun, "devices", "--json", "-"], capture_output=True, check=False).stdout
    return [f"{device['name']} ({device['driver_version']})" for device in json.loads(listing)["devices"]]
