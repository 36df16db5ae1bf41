"""Runs piglit's kernel test files through its own cl-program-tester."""

import json
import re
import subprocess
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FOLDERS = ("tests/cl/program", "generated_tests/cl")

# The verdict on a whole file, and on each of its tests in order.
FileVerdicts = tuple[str, list[str]]


def kernel_files(piglit: Path) -> list[Path]:
    found = (path for folder in FOLDERS for path in (piglit / folder).rglob("*"))
    return sorted(path.relative_to(piglit) for path in found if path.suffix in (".cl", ".program_test"))


def run_file(piglit: Path, file: Path, env: Mapping[str, str]) -> FileVerdicts:
    done = subprocess.run(
        [piglit / "bin/cl-program-tester", file], cwd=piglit, env=env, capture_output=True, check=False
    )
    output = done.stdout.decode(errors="replace")
    whole = re.search(r"^PIGLIT: (\{\"result\".*)$", output, re.MULTILINE)
    tests = re.findall(r'^PIGLIT: \{"subtest": .* : "(\w+)"\}\}$', output, re.MULTILINE)
    return (json.loads(whole[1])["result"] if whole else "crash", tests)


def run_files(piglit: Path, files: list[Path], jobs: int, env: Mapping[str, str]) -> dict[str, FileVerdicts]:
    with ThreadPoolExecutor(jobs) as pool:
        return dict(zip(map(str, files), pool.map(lambda file: run_file(piglit, file, env), files), strict=True))
