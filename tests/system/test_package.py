"""The Debian package, unpacked outside the checkout."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import BUILD

NOBODY = 65534


@pytest.fixture(scope="module")
def unpacked():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        subprocess.run(["cpack", "-B", folder / "made"], cwd=BUILD, check=True)
        (package,) = folder.glob("made/clrun_*.deb")
        subprocess.run(["dpkg-deb", "--raw-extract", package, folder / "root"], check=True)
        yield folder


def test_it_depends_on_its_libraries_and_holds_its_files(unpacked):
    control = (unpacked / "root/DEBIAN/control").read_text()
    for package in ("libopencl", "libuv1", "libpugixml", "libspdlog", "pocl-opencl-icd"):
        assert package in control
    share = unpacked / "root/usr/share"
    assert "\\-\\-all\\-devices" in (share / "man/man1/clrun.1").read_text()
    assert (share / "clrun/report.schema.json").exists()


def test_it_runs_as_an_ordinary_user(unpacked):
    user = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
    command = [unpacked / "root/usr/bin/clrun", "--all-devices", "basic/ArgIO"]
    subprocess.run(command, cwd=unpacked, env={"HOME": str(unpacked), "PATH": "/usr/bin"}, check=True, **user)
    assert (unpacked / "clrun-report.json").exists()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("doc", "doctor"), ("diff --mar", "--markdown"), ("--level st", "standard"), ("list basic/Ar", "basic/ArgIO/")],
)
def test_completion(unpacked, typed, offered):
    script = f"""source share/bash-completion/completions/clrun
        COMP_WORDS=(clrun {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _clrun bin/clrun; echo "${{COMPREPLY[@]}}" """
    assert subprocess.check_output(["bash", "-c", script], cwd=unpacked / "root/usr", text=True).split() == [offered]
