"""Whatever a driver does, it costs one test's result."""

import fcntl
import os
import shlex
import signal
import struct
import termios
from pathlib import Path

import pytest
from harness import POCL, wait_until

VICTIM = "basic/ArgIO/values"
BYSTANDERS = ["basic/MemoryCopy/short", "basic/StructMapping/kernel", "basic/TestReadMemory/plain"]


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        ("crash", "crash", "signal 11 (Segmentation fault) in clEnqueueNDRangeKernel"),
        ("exit", "crash", "exited with status 0 in clEnqueueNDRangeKernel"),
        ("hang", "timeout", "clEnqueueNDRangeKernel did not return"),
    ],
)
def test_a_lost_worker_costs_one_result(box, fault, status, words):
    box.plant(fault, kernel="ArgIO")
    run = box.run("-j", "1", "--timeout", "3", VICTIM, *BYSTANDERS)
    assert (run.code, run.statuses) == (1, {VICTIM: status} | dict.fromkeys(BYSTANDERS, "pass"))
    assert words in run.results[VICTIM]["message"]
    assert run.report["run"]["complete"]


def test_the_drivers_last_words_are_kept_as_text(box):
    box.plant("crash")
    run = box.run(VICTIM)
    assert "last words \x1b[2J\ufffd" in run.results[VICTIM]["output"]
    assert r"last words \x1b[2J" in run.out
    assert "\x1b" not in run.out + run.err


def test_noise_changes_nothing(box):
    box.plant("noise", kernel="ArgIO")
    run = box.run(VICTIM, *BYSTANDERS)
    assert (run.code, run.not_passed) == (0, {})
    assert len(run.out + run.err) < 2000


def test_sometimes_wrong_is_flaky(box):
    box.plant("sometimes-wrong")
    run = box.run("basic/vectAdd/int")
    assert (run.code, run.statuses) == (1, {"basic/vectAdd/int": "flaky"})
    assert "sum[50000] is 100004, expected 100000" in run.out


def test_running_out_of_resources_once_does_not_count(box):
    box.plant("out-of-resources-once")
    assert box.run("-j", "2", VICTIM, *BYSTANDERS).code == 0


def test_a_build_gets_ten_times_the_limit(box):
    box.plant("slow-build")
    assert box.run("--timeout", "1.5", VICTIM).code == 0


def test_a_device_that_keeps_crashing_is_given_up_on(box):
    box.plant("crash")
    run = box.run("-j", "1", "basic")
    assert run.code == 3
    assert set(run.statuses.values()) == {"crash", "not_run"}
    assert run.report["summary"]["crash"] < 5
    assert not run.report["run"]["complete"]
    assert "given up on" in run.out


def test_each_way_of_ending_has_its_status(scripted):
    run = scripted.run("-j", "3", "--timeout", "1", "status")
    assert {test.removeprefix("status/"): status for test, status in run.statuses.items()} == {
        "pass": "pass",
        "slow": "pass",
        "skip": "skip",
        "warn": "warn",
        "fail": "fail",
        "checks_nothing": "fail",
        "flaky": "flaky",
        "crash": "crash",
        "garbage": "crash",
        "hang": "timeout",
        "frozen": "timeout",
    }


def test_a_batch_is_split_until_the_guilty_test_stands_alone(scripted):
    run = scripted.run("batch/one_guilty")
    assert run.not_passed == {"batch/one_guilty/d": "crash"}
    assert run.results["batch/one_guilty/d"]["rerun"].endswith("--seed 1 batch/one_guilty/d")


def test_a_failure_that_needs_its_batch_is_rerun_with_it(scripted):
    run = scripted.run("batch/bad_pair")
    assert run.not_passed == {"batch/bad_pair/a": "fail"}
    rerun = scripted.run(*shlex.split(run.results["batch/bad_pair/a"]["rerun"])[1:])
    assert rerun.code == 1
    assert "only in its batch of 5 tests" in rerun.out


def test_workers_are_reused_except_by_a_test_that_needs_its_own(scripted):
    a, b, c, d, e = (result["message"] for result in scripted.run("-j", "1", "process").results.values())
    assert a == b == d == e != c


def test_failures_share_a_fresh_worker_for_their_repeats(scripted):
    run = scripted.run("-j", "1", "failing")
    assert set(run.statuses.values()) == {"fail"}
    assert len({result["message"] for result in run.results.values()}) == 1


def test_a_shared_repeat_does_not_blame_a_test_for_the_one_before_it(scripted):
    assert scripted.run("-j", "1", "spoiling").statuses == {"spoiling/cause": "fail", "spoiling/effect": "flaky"}


def workers_of(process):
    tasks = Path(f"/proc/{process.pid}/task")
    return [int(pid) for children in tasks.glob("*/children") for pid in children.read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def start_hanging(scripted):
    process = scripted.start("-j", "1", "status/pass", "status/hang", start_new_session=True)
    wait_until((scripted.folder / "hanging").exists)
    return process


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_what_had_finished(scripted, number):
    process = start_hanging(scripted)
    os.killpg(process.pid, number)
    run = scripted.finish(process)
    assert (run.code, run.statuses) == (128 + number, {"status/hang": "not_run", "status/pass": "pass"})
    assert not run.report["run"]["complete"]


def test_no_worker_outlives_a_killed_main_process(scripted):
    process = start_hanging(scripted)
    workers = workers_of(process)
    assert workers
    process.kill()
    assert scripted.finish(process).report is None
    wait_until(lambda: not any(map(is_running, workers)))


def test_the_main_process_loads_no_driver(scripted):
    scripted.register(POCL)
    process = start_hanging(scripted)
    main, worker = (Path(f"/proc/{pid}/maps").read_text() for pid in [process.pid, *workers_of(process)])
    process.terminate()
    scripted.finish(process)
    assert "libpocl" in worker
    assert "libpocl" not in main


def test_a_crash_names_the_scope_that_it_came_in(scripted):
    assert scripted.run("status/crash").results["status/crash"]["message"].endswith("(length 7)")


def test_a_reader_that_has_stopped_does_not_hold_up_an_interrupt(scripted):
    process = scripted.start("-v", "-j", "2", "many", "status/hang")
    pipe_size = fcntl.fcntl(process.stdout, fcntl.F_GETPIPE_SZ)
    wait_until(lambda: struct.unpack("i", fcntl.ioctl(process.stdout, termios.FIONREAD, b"    "))[0] > pipe_size * 0.9)
    process.terminate()
    assert process.wait(60) == 128 + signal.SIGTERM
    assert not scripted.finish(process).report["run"]["complete"]


def test_fail_fast_does_not_wait_for_other_workers(scripted):
    run = scripted.run("-j", "2", "--fail-fast", "--timeout", "1000", "status/hang", "status/fail")
    assert (run.code, run.statuses) == (1, {"status/fail": "fail", "status/hang": "not_run"})


def test_a_problem_of_the_host_is_not_blamed_on_the_device(box):
    box.env["TMPDIR"] = str(box.folder / "absent")
    run = box.run("basic/vectAdd/from_file")
    assert (run.code, run.statuses) == (3, {"basic/vectAdd/from_file": "not_run"})
