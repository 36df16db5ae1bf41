"""Selectors, flags, exit codes, and what reaches the terminal and the report."""

import contextlib
import json
import os
import pty
import re
import resource

import pytest
from harness import SCHEMA


def test_help_and_version(box):
    assert re.fullmatch(r"clrun \d+\.\d+\.\d+\n", box.run("--version").out)
    for command in [[], ["run"], ["list"], ["devices"], ["doctor"]]:
        run = box.run(*command, "--help")
        assert run.code == 0
        assert "Examples:" in run.out


def test_list_needs_no_driver(box):
    box.register_mocks("crash")
    run = box.run("list", "basic/vectAdd", "--exclude", "*/*_*", "basic/Arg*/layout")
    assert run.out.split() == ["basic/ArgIO/layout", "basic/vectAdd/float", "basic/vectAdd/int", "basic/vectAdd/sizes"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["basic/vectadd"], "nearest: basic/vectAdd"),
        (["basic/vect"], "no test matches 'basic/vect'"),
        (["basic", "--exclude", "basic"], "leaves no test"),
        (["--exclude", "nothing"], "no test matches 'nothing'"),
        (["--level", "hard"], "not quick, standard or full"),
        (["--seed", "-1"], "not a whole number"),
        (["--seed", "99999999999999999999"], "not a whole number"),
        (["-j", "0"], "not a whole number from 1"),
        (["--timeout", "nan"], "not a number of seconds"),
        (["--expect-devices", "gpu"], "DEVICE=COUNT"),
        (["--all-devices", "-d", "cpu"], "excludes"),
        (["--json", "a.json", "--no-json"], "excludes"),
        (["--json", "no/such/folder/a.json"], "cannot write no/such/folder/a.json: No such file"),
        (["--json", "vendors"], "it is a folder"),
        (["--no-such-flag"], "--no-such-flag"),
    ],
)
def test_bad_usage_runs_nothing(box, arguments, words):
    run = box.run(*arguments)
    assert (run.code, run.out, run.report) == (2, "", None)
    assert words in run.err


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["status/pass", "status/skip"], 0),
        (["status/warn"], 0),
        (["status/warn", "--strict"], 1),
        (["status/fail"], 1),
        (["status/skip"], 3),
    ],
)
def test_exit_codes(scripted, arguments, code):
    assert scripted.run(*arguments).code == code


def test_levels_and_named_suites(scripted):
    def listed(*arguments):
        return scripted.run("list", "--exclude", "many", *arguments).out.split()

    assert listed("--level", "quick", "levels") == ["levels/any"]
    assert listed("--level", "standard", "levels") == ["levels/any", "levels/standard_only"]
    assert listed("--level", "quick", "levels/standard_only") == ["levels/standard_only"]
    assert "named/only" not in listed("--level", "full")
    assert "named/only" in listed("--level", "quick", "named")


def test_inputs_depend_on_seed_level_and_id_alone(scripted):
    def first_input(*arguments):
        return scripted.run(*arguments).results["inputs/d"]["message"]

    usual = first_input("inputs/d")
    assert usual == first_input("-j", "3", "inputs", "process") == first_input("--seed", "01", "inputs")
    assert len({usual, first_input("--seed", "2", "inputs"), first_input("--level", "full", "inputs")}) == 3


def test_fail_fast(scripted):
    run = scripted.run("-j", "1", "--fail-fast", "status/fail", "status/pass")
    assert (run.code, run.statuses) == (1, {"status/fail": "fail", "status/pass": "not_run"})


def test_the_log_of_a_run(scripted):
    run = scripted.run("-j", "1", "status/fail", "status/pass", "status/skip")
    assert re.sub(r" *\d+\.\d+ s", " TIME", run.out) == (
        """Running 3 tests at level quick, seed 1, on 1 device:
  0:0  cpu  Mock Processor  Mock plain.so  1.0
   fail [ TIME] 0:0 status/fail

Skipped
  0:0  status/skip  the device does not claim cl_khr_fp16

fail status/fail on 0:0 (Mock Processor)
    out[1] is 7, expected 2 (2 values wrong)
    spec:  https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_API.html#clFinish
    rerun: clrun --no-json -d 0:0 --level quick --seed 1 status/fail

Passed of run            status
0:0 Mock Processor  1.0  1/2 (1 wrong)

1 pass, 1 skip, 1 fail on 1 device in TIME
Wrote clrun-report.json
"""
    )


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_bar_and_colour_unless_refused(scripted, no_color):
    scripted.env |= {"TERM": "xterm", "NO_COLOR": no_color}
    reader, terminal = pty.openpty()
    scripted.run("-j", "1", "status/pass", "status/slow", stdout=terminal)
    os.close(terminal)
    screen = b""
    with contextlib.suppress(OSError):
        while block := os.read(reader, 65536):
            screen += block
    assert re.search(rb"\[=+ +\] 1/2 done, 0 wrong, .* left", screen)
    assert bool(re.search(rb"\x1b\[[\d;]*m", screen)) == (not no_color)


def test_a_hostile_name_stays_text(scripted):
    scripted.register_mocks("hostile")
    run = scripted.run("status/fail")
    assert run.report["devices"][0]["name"] == 'Evil \x1b[31m\ufffd\x9b"\\\n\a'
    for output in [run.out, scripted.run("devices").out, scripted.run("doctor").out]:
        assert 'Evil \\x1b[31m\ufffd\\x9b"\\\\x0a\\x07' in output
        assert not re.search("[\x1b\x9b\a]", output)


def test_the_report_alone_goes_to_standard_output(scripted):
    scripted.env["SECRET_TOKEN"] = "hunter2"
    run = scripted.run("--json", "-", "status/fail")
    SCHEMA.validate(json.loads(run.out))
    assert run.report is None
    assert "rerun:" in run.err
    assert "hunter2" not in run.out


def test_a_report_that_does_not_fit_leaves_the_old_one(scripted):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    (scripted.folder / "old.json").write_text("old")
    run = scripted.run("--json", "old.json", "many", preexec_fn=limit_file_size)
    assert run.code == 3
    assert "cannot write old.json: File too large" in run.out
    assert (scripted.folder / "old.json").read_text() == "old"
    assert not list(scripted.folder.glob(".clrun*"))


def test_a_closed_pipe_does_not_lose_the_report(scripted):
    reader, writer = os.pipe()
    os.close(reader)
    run = scripted.run("status/pass", stdout=writer)
    assert (run.code, run.statuses) == (0, {"status/pass": "pass"})
