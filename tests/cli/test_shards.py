"""A run that is split, or cut off and resumed, ends as a whole one does."""

import json

import pytest
from harness import wait_until

TESTS = ["--all-devices", "inputs", "batch", "steered", "status/skip"]


def verdicts(report):
    keys = ("id", "status", "checked", "message", "rerun")
    return [[[result.get(key) for key in keys] for result in device["results"]] for device in report["devices"]]


def run_shards(box, count, *arguments):
    for index in range(1, count + 1):
        assert box.run(*arguments, "--shard", f"{index}/{count}").code in (0, 1)
    return [f"clrun-report-{index}of{count}.json" for index in range(1, count + 1)]


@pytest.mark.parametrize("count", [1, 4, 13])
def test_shards_from_any_hosts_merge_into_the_whole(scripted, count):
    scripted.register_mocks("gpus")
    whole = scripted.run(*TESTS)
    names = run_shards(scripted, count, *TESTS)
    moved = scripted.load(names[0])
    for device in moved["devices"]:
        device |= {"host": "elsewhere", "uuid": None}
    scripted.write(names[0], json.dumps(moved))
    assert scripted.run("report", *reversed(names), "--json", "merged.json").code == whole.code
    merged = scripted.load("merged.json")
    assert verdicts(merged) == verdicts(whole.report)
    assert merged["run"]["complete"]
    assert "shards" not in merged["run"]


def test_shards_are_even(scripted):
    sizes = {scripted.load(name)["summary"]["pass"] for name in run_shards(scripted, 3, "many/1??")}
    assert sizes == {33, 34}


def test_a_missing_shard_is_named_and_can_come_later(scripted):
    first, second, third = run_shards(scripted, 3, "inputs")
    run = scripted.run("report", first, third, "--json", "part.json")
    assert (run.code, scripted.load("part.json")["run"]["complete"]) == (3, False)
    assert "no report of shard 2/3" in run.out
    assert scripted.run("report", "part.json", second).code == 0


def test_shards_of_other_runs_are_refused(scripted):
    first, second = run_shards(scripted, 2, "inputs")
    assert scripted.run("report", first, first, second).code == 2
    scripted.run("steered", "--shard", "2/2")
    assert "different sets of tests" in scripted.run("report", first, second).err


def test_only_the_merge_can_tell_that_all_was_skipped(scripted):
    assert scripted.run("report", *run_shards(scripted, 2, "status/skip")).code == 3


@pytest.mark.parametrize("text", ["0/4", "5/4", "1", "1/", "/4", "a/b", "1/4x", "-1/4", "1/99999999999"])
def test_a_bad_shard_is_refused(scripted, text):
    assert scripted.run("inputs", f"--shard={text}").code == 2


@pytest.fixture
def hanging(scripted):
    """A run that has finished the tests before steered/B, and hangs in that."""
    scripted.steer(A="fail", B="hang")
    process = scripted.start("-j", "1", "process", "steered")
    wait_until((scripted.folder / "hanging").exists)
    scripted.steer(A="fail")
    yield process
    process.kill()


def test_resume_after_kill(scripted, hanging):
    hanging.kill()
    hanging.communicate()
    journal = scripted.folder / "clrun-report.json.journal"
    process_a = next(line for line in journal.read_text().splitlines() if '"id":"process/a"' in line)
    journal.write_bytes(journal.read_bytes() + b'{"device":"half a li\0\0\0')
    assert "is of another run" in scripted.run("process", "steered", "--resume", "--seed", "2").err

    run = scripted.run("process", "steered", "--resume")
    assert (run.code, run.not_passed, len(run.results)) == (1, {"steered/A": "fail"}, 8)
    assert run.results["process/a"] == json.loads(process_a)["result"]
    assert "steered/B was running" in run.out
    assert not journal.exists()


def test_resume_after_an_interrupt_can_leave_the_test_out(scripted, hanging):
    hanging.terminate()
    first = scripted.finish(hanging)
    run = scripted.run("process", "steered", "--resume", "--exclude", "steered/B")
    assert run.report["run"]["complete"]
    assert run.results["process/a"] == first.results["process/a"]
    assert "steered/B" not in run.results


def test_resume_keeps_the_results_of_a_device_that_is_gone(scripted, hanging):
    hanging.kill()
    hanging.communicate()
    scripted.register_mocks("gpus")
    assert scripted.run("process", "steered", "--resume").code == 3
    assert "steered/A" in (scripted.folder / "clrun-report.json.journal").read_text()


def test_two_runs_cannot_share_a_report(scripted, hanging):
    assert "another clrun is writing" in scripted.run("inputs").err
    assert scripted.run("inputs", "--json", "other.json").code == 0


def test_resume_with_nothing_to_resume(scripted):
    assert scripted.run("inputs", "--resume").code == 0
    assert scripted.run("inputs", "--resume", "--no-json").code == 2


def test_a_report_is_stale_while_a_later_run_is_unfinished(scripted, hanging):
    scripted.run("inputs", "--json", "stale.json")
    (scripted.folder / "stale.json.journal").symlink_to("clrun-report.json.journal")
    assert scripted.run("report", "stale.json").code == 3


def test_a_complete_run_leaves_nothing_to_resume(scripted):
    assert scripted.run("steered", "--resume", "--expect-devices", "cpu=2").code == 3
    scripted.steer(A="fail")
    assert scripted.run("steered", "--resume").code == 1
