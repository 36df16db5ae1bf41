"""clrun bench, the memory test and the burn-in."""

import copy
import json

import pytest
from harness import OCLGRIND, POCL

MEMORY = ("stress/memory", "--memory-share", 1, "--duration", 0.01)
COMPUTE = ("stress/compute", "--duration", 1)
PLACE = "byte 0x1234c of allocation 2"


def test_every_figure_is_checked_and_has_a_spread(box):
    run = box.run("bench")
    assert run.code == 0, run.out
    measured = [result for result in run.results.values() if result["status"] != "skip"]
    assert len(measured) >= 17
    for result in measured:
        (figure,) = result["measurements"]
        assert result["checked"] > 0
        assert figure["value"] > 0
        assert figure["spread"] >= 0
        assert figure["name"] in run.out


@pytest.mark.parametrize(
    ("fault", "figures"),
    [
        ("dropped-launch", ["global-*", "local-read", "launch-*", "build", "float"]),
        ("work-optimised-away", ["float", "int", "int24"]),
        ("dropped-buffer-write", ["upload-pageable", "upload-pinned"]),
        ("unmap-loses-writes", ["*-mapped"]),
        ("wrong-bytes", ["download-pageable"]),
    ],
)
def test_work_that_went_wrong_gives_no_figure(box, fault, figures):
    box.plant(fault)
    run = box.run("bench", *figures)
    assert run.code == 1
    assert {(result["status"], "measurements" in result) for result in run.results.values()} == {("fail", False)}


def test_limits(box):
    run = box.run("bench", "int", "--min", "int=1e-9", "--min", "float=1e12", "--max", "launch-round-trip=1e-9")
    assert run.code == 1
    assert run.statuses == {"bench/int": "pass", "bench/float": "fail", "bench/launch-round-trip": "fail"}
    assert "expected at least" in run.results["bench/float"]["message"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--min", "flaot=1"], "nearest: float"),
        (["--min", "float"], "NAME=VALUE"),
        (["--min", "float=nan"], "NAME=VALUE"),
        (["--min", "build=1"], "--max"),
        (["--max", "float=1"], "--min"),
    ],
)
def test_bad_limits(box, arguments, words):
    run = box.run("bench", *arguments)
    assert (run.code, run.report) == (2, None)
    assert words in run.err


def test_drops_and_slow_twins_are_flagged(box):
    report = box.run("bench", "int", "launch-round-trip").report

    def node(host, rate, time=10):
        own = copy.deepcopy(report)
        device = own["devices"][0]
        device["host"] = host
        for result, value in zip(device["results"], (rate, time), strict=True):
            result["measurements"][0] |= {"value": value, "spread": value / 100}
        return box.write(f"{host}.json", json.dumps(own))

    usual, noisy, slow, late = node("usual", 100), node("noisy", 95, 12), node("slow", 80), node("late", 100, 30)
    assert [box.run("diff", usual, other).code for other in (noisy, slow, late)] == [0, 1, 1]
    assert "80 GOP/s, was 100 GOP/s" in box.run("diff", usual, slow).out
    assert box.run("diff", slow, usual).code == 0

    run = box.run("report", usual, noisy, slow, late, "--json", "-", "--strict")
    flagged = {
        (device["host"], result["id"])
        for device in json.loads(run.out)["devices"]
        for result in device["results"]
        if result["status"] == "warn"
    }
    assert (run.code, flagged) == (1, {("slow", "bench/int"), ("late", "bench/launch-round-trip")})


def test_stress_runs_only_when_named(box):
    assert "stress/" not in box.run("list", "--level", "full").out
    assert box.run("list", "stress").out.split() == ["stress/compute", "stress/memory"]


def test_sound_memory_passes(box):
    result = box.run(*MEMORY).results["stress/memory"]
    assert result["status"] == "pass"
    assert 0 < result["measurements"][1]["value"] < 1.1


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        ("stuck-bit", "fail", [PLACE, "bits 0x00000400 differ"]),
        ("aliased-address", "fail", [PLACE, "written to byte 0x3234c of allocation 2"]),
        ("rare-flipped-bit", "flaky", [PLACE, "bits 0x00000080 differ"]),
        ("memory-check-is-blind", "fail", ["missed 4 of the 4 errors"]),
        ("dropped-launch", "fail", ["missed 4 of the 4 errors"]),
    ],
)
def test_memory_faults_are_located(box, fault, status, words):
    box.plant(fault)
    result = box.run(*MEMORY).results["stress/memory"]
    assert result["status"] == status
    assert [each for each in words if each not in result["message"]] == [], result["message"]


def test_the_burn_in_loads_every_device_and_shows_the_rate_over_time(box):
    box.register(POCL)
    box.env["POCL_DEVICES"] = "pthread pthread"
    run = box.run("--all-devices", "-j", 1, *COMPUTE)
    assert run.code == 0, run.out
    assert [len(device["results"][0]["measurements"]) for device in run.report["devices"]] == [11, 11]


def test_the_burn_in_catches_one_wrong_bit(box):
    box.plant("rare-wrong-product")
    result = box.run("stress/compute", "--duration", 60).results["stress/compute"]
    assert result["status"] == "fail"
    assert "sums[0]" in result["message"]


def test_the_kernels_have_no_races_and_stay_in_bounds(box):
    box.register(OCLGRIND)
    box.env |= {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(box.folder / "oclgrind.log")}
    assert box.run("bench", "global-read", "local-read", "int").code == 0
    assert (box.folder / "oclgrind.log").read_text() == ""
