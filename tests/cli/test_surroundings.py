"""The host's troubles are named, lose nothing, and are never held against the device."""

import os
import resource
import signal
from pathlib import Path

import pytest
from harness import wait_until


def closing(*descriptors):
    return lambda: list(map(os.close, descriptors))


def test_a_folder_that_the_driver_needs_is_blamed_and_not_the_device(scripted):
    scripted.env["TMPDIR"] = str(scripted.folder / scripted.write("file", ""))
    run = scripted.run("status/fail")
    assert (run.code, run.statuses) == (3, {"status/fail": "not_run"})
    assert "file is not a folder" in run.out


def test_a_folder_that_the_driver_does_not_need_excuses_nothing(box):
    box.env["TMPDIR"] = str(box.folder / box.write("file", ""))
    box.plant("dropped-launch")
    assert box.run("basic/vectAdd/int").code == 1


def test_no_home_folder_is_named_when_it_costs_the_device(box):
    for name in ["POCL_CACHE_DIR", "XDG_CACHE_HOME"]:
        box.env.pop(name, None)
    box.env["HOME"] = "/dev/null"
    run = box.run("basic/vectAdd/int")
    assert run.code == 3
    assert "/dev/null is not a folder" in run.out
    assert "/dev/null is not a folder" in box.run("doctor").out


def test_a_worker_that_is_killed_once_is_tried_alone(scripted):
    scripted.steer(A="killed once")
    assert scripted.run("steered").not_passed == {}


def test_a_host_without_memory_leaves_the_test_not_run(scripted):
    scripted.steer(A="no memory")
    run = scripted.run("steered")
    assert (run.code, run.not_passed) == (3, {"steered/A": "not_run"})
    assert "the host ran out of memory" in run.out


def test_too_few_descriptors_are_not_blamed_on_the_driver(scripted):
    run = scripted.run("status/pass", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (15, 15)))
    assert run.code == 3
    assert "too many open files" in (run.out + run.err).lower()
    assert "reinstall" not in run.out


@pytest.mark.parametrize("descriptors", [(1,), (1, 2), (0, 1, 2)])
def test_closed_descriptors_do_not_lose_the_report(scripted, descriptors):
    run = scripted.run("-v", "status/pass", preexec_fn=closing(*descriptors))
    assert (run.code, run.statuses) == (0, {"status/pass": "pass"})


def test_an_output_to_a_closed_descriptor_is_an_error(scripted):
    assert scripted.run("status/pass", "--junit", "-", preexec_fn=closing(1)).code == 3


def test_output_that_does_not_fit_is_an_error(scripted):
    with Path("/dev/full").open("w") as full:
        run = scripted.run("devices", stdout=full)
    assert run.code == 3
    assert "No space left" in run.err


def test_an_output_to_a_descriptor_keeps_what_its_file_held(scripted):
    log = scripted.folder / scripted.write("log", "earlier\n")
    with log.open("a") as appending:
        assert scripted.run("status/pass", "--junit", "/dev/stderr", stderr=appending).code == 0
    assert log.read_text().startswith("earlier\n<?xml")


def test_a_report_that_nests_without_end_is_refused(scripted):
    run = scripted.run("report", scripted.write("deep.json", '{"a":' + "[" * 200_000 + "]" * 200_000 + ',"b":1,"c":2}'))
    assert run.code == 2
    assert "nests" in run.err


def test_diff_does_not_pass_a_run_that_left_something_untested(scripted):
    scripted.run("--json", "old.json", "status/pass")
    scripted.run("--json", "few.json", "--expect-devices", "cpu=8", "status/pass")
    scripted.run("--json", "stale.json", "status/pass")
    scripted.write("stale.json.journal", "")
    assert [scripted.run("diff", "old.json", new).code for new in ["old.json", "few.json", "stale.json"]] == [0, 3, 3]


def test_a_soak_that_is_cut_short_has_not_run(scripted):
    process = scripted.start("--duration", "3600", "soak")
    wait_until((scripted.folder / "soaked").exists)
    process.send_signal(signal.SIGINT)
    assert scripted.finish(process).statuses == {"soak/endless": "not_run"}


def test_a_failure_that_waits_for_its_repeat_outlasts_a_killed_run(scripted):
    scripted.steer(A="hang")
    process = scripted.start("-j", "1", "status/flaky", "steered/A")
    wait_until((scripted.folder / "hanging").exists)
    process.kill()
    scripted.finish(process)
    scripted.steer()
    assert scripted.run("-j", "1", "--resume", "status/flaky", "steered/A").code == 1
