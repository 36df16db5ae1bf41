import os

import pytest
from harness import OCLGRIND, Sandbox


@pytest.fixture
def box(tmp_path):
    """An empty working folder, with PoCL as the only driver."""
    return Sandbox(tmp_path)


@pytest.fixture
def scripted(box):
    """The same, with the scripted suite on a mock driver."""
    box.program = box.program.with_name("clrun_scripted")
    box.register_mocks("plain")
    return box


@pytest.fixture
def complaints(box):
    """Makes Oclgrind the driver. Call it for the races, stray accesses and divergent barriers that Oclgrind saw."""
    box.register(OCLGRIND)
    # Each new context would empty a plain file, and a failing test is repeated in a new one.
    log = box.folder / "oclgrind.log"
    os.mkfifo(log)
    box.env |= {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(log), "OCLGRIND_MAX_ERRORS": "3"}
    # Oclgrind cannot run much of what its optimiser makes, and an optimiser might remove a race.
    box.env |= {"OCLGRIND_BUILD_OPTIONS": "-cl-opt-disable"}
    with open(os.open(log, os.O_RDWR | os.O_NONBLOCK), "rb", buffering=0) as pipe:
        yield lambda: (pipe.read() or b"").decode()
