import pytest
from harness import Sandbox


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
