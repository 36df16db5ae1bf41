"""Runs the built program the way a user does."""

import json
import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CLRUN_BUILD", ROOT / "build/dev")).resolve()
SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "schema/report.schema.json").read_text()))
POCL = "libpocl.so.2"
OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"


@dataclass
class Run:
    code: int
    out: str
    err: str
    report: dict | None

    @property
    def results(self):
        """The first device's, by id."""
        return {result["id"]: result for result in self.report["devices"][0]["results"]}

    @property
    def statuses(self):
        return {test: result["status"] for test, result in self.results.items()}

    @property
    def not_passed(self):
        return {test: status for test, status in self.statuses.items() if status not in ("pass", "skip")}


class Sandbox:
    def __init__(self, folder):
        self.folder = folder
        self.program = BUILD / "clrun"
        self.vendors = folder / "vendors"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("OCL_", "OPENCL_"))}
        self.env.pop("RUSTICL_ENABLE", None)
        self.env |= {"OCL_ICD_VENDORS": str(self.vendors), "POCL_CACHE_DIR": str(BUILD / "pocl-cache")}
        self.register(POCL)

    def register(self, *libraries):
        """Makes these the only drivers, in this order."""
        shutil.rmtree(self.vendors, ignore_errors=True)
        self.vendors.mkdir()
        for number, library in enumerate(libraries):
            (self.vendors / f"{number}.icd").write_text(f"{library}\n")

    def mock(self, behaviour):
        return shutil.copy(BUILD / "tests/libmock_driver.so", self.folder / f"{behaviour}.so")

    def register_mocks(self, *behaviours):
        self.register(*map(self.mock, behaviours))

    def steer(self, **orders):
        """Tells the scripted tests steered/A, B and C what to do."""
        self.env |= {f"STEER_{name}": orders.get(name, "") for name in "ABC"}

    def write(self, name, content):
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def load(self, name):
        return json.loads((self.folder / name).read_text())

    def plant(self, fault, kernel=None):
        """Puts the faulty driver over the registered ones."""
        self.env |= {
            "OPENCL_LAYERS": str(BUILD / "tests/libfaulty_driver.so"),
            "CLRUN_FAULT": fault,
            "CLRUN_FAULT_MARK": str(self.folder / "fault-mark"),
        }
        if kernel:
            self.env["CLRUN_FAULT_KERNEL"] = kernel

    def start(self, *arguments, **options):
        (self.folder / "clrun-report.json").unlink(missing_ok=True)
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        return subprocess.Popen([self.program, *map(str, arguments)], cwd=self.folder, env=self.env, **options)

    def finish(self, process):
        """Output must be UTF-8, and any report must fit the schema."""
        try:
            out, err = process.communicate(timeout=600)
        finally:
            process.kill()
        path = self.folder / "clrun-report.json"
        report = json.loads(path.read_bytes().decode()) if path.exists() else None
        if report is not None:
            SCHEMA.validate(report)
        return Run(process.returncode, (out or b"").decode(), (err or b"").decode(), report)

    def run(self, *arguments, **options):
        return self.finish(self.start(*arguments, **options))


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
