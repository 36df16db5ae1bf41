"""What the benchmarks share: wall and CPU time, cold caches, and naming the device."""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Command = Sequence[str | Path]
Result = TypeVar("Result")


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float


def timed(work: Callable[[], Result]) -> tuple[Cost, Result]:
    """The CPU time is that of all the processes that end meanwhile, so only one thing may be timed at once."""

    def cpu_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    cpu, wall = cpu_seconds(), time.perf_counter()
    result = work()
    return Cost(time.perf_counter() - wall, cpu_seconds() - cpu), result


def seconds(command: Command, env: Mapping[str, str] | None = None) -> float:
    """Wall time of one run. Exit 1 is a failed test, which real drivers have."""
    quiet = subprocess.DEVNULL
    cost, done = timed(lambda: subprocess.run(command, env=env, stdout=quiet, stderr=quiet, check=False))
    if done.returncode not in (0, 1):
        print(f"  warning: {' '.join(map(str, command))} ended with {done.returncode}")
    return cost.wall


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


def announce_only_device(clrun: Path, parser: argparse.ArgumentParser) -> None:
    devices = device_names(clrun)
    if len(devices) != 1:
        parser.error(f"both sides must get the same device; choose one of {devices} with OCL_ICD_VENDORS")
    print("Device:", devices[0], flush=True)
