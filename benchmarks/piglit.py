"""Runs piglit's kernel test files through its own cl-program-tester."""

import re
import subprocess
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FOLDERS = ("tests/cl/program", "generated_tests/cl")


def kernel_files(piglit: Path) -> list[str]:
    found = (path for folder in FOLDERS for path in (piglit / folder).rglob("*"))
    return sorted(str(path.relative_to(piglit)) for path in found if path.suffix in (".cl", ".program_test"))


def run_files(piglit: Path, files: list[str], jobs: int, env: Mapping[str, str]) -> dict[str, str]:
    """What it prints for each file."""

    def run_file(file: str) -> str:
        command = [str(piglit / "bin/cl-program-tester"), file]
        done = subprocess.run(command, cwd=piglit, env=env, capture_output=True, check=False)
        return (done.stdout + done.stderr).decode(errors="replace")

    with ThreadPoolExecutor(jobs) as pool:
        return dict(zip(files, pool.map(run_file, files), strict=True))


def file_verdict(output: str) -> str:
    found = re.search(r'^PIGLIT: \{"result": "(\w+)"', output, re.MULTILINE)
    return found[1] if found else "crash"


def test_verdicts(output: str) -> list[tuple[str, str]]:
    """Names and verdicts in the file's order. There are none for a file that is skipped or does not build."""
    return re.findall(r'^PIGLIT: \{"subtest": \{"(.*)" : "(\w+)"\}\}$', output, re.MULTILINE)
