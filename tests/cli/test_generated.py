"""Generated kernels are valid, and catch and shrink what a compiler gets wrong.

These run on Oclgrind with its optimiser off, which has no faults of its own that they show, whatever the processor.
"""

import json
import re

import pytest
from harness import OCLGRIND

SUITE = "language/generated"
SOAK = f"{SUITE}/soak"
WITH_EXCHANGE = f"{SUITE}/barriers/001"
WITH_SWITCH = f"{SUITE}/guards/003"


@pytest.fixture
def simulator(box):
    box.register(OCLGRIND)
    box.env["OCLGRIND_BUILD_OPTIONS"] = "-cl-opt-disable"
    return box


@pytest.fixture
def complaints(complaints, box):
    """Generated kernels do not even let two items write the same value to one place."""
    box.env["OCLGRIND_UNIFORM_WRITES"] = "1"
    return complaints


def shrunk_lines(result):
    return int(re.search(r"shrunk: .*a kernel of (\d+) lines", result["message"])[1])


def test_the_kernels_have_no_races_or_stray_accesses(box, complaints):
    run = box.run("-j", "1", "--level", "full", SUITE)
    assert (run.code, list(run.statuses.values())) == (0, ["pass"] * 512)
    assert complaints() == ""


def test_the_race_check_sees_missing_barriers(box, complaints):
    box.plant("barriers-compiled-away")
    box.run(WITH_EXCHANGE, WITH_SWITCH)
    assert "data race" in complaints()


def test_each_level_has_the_kernels_of_the_one_below(box):
    quick, standard, full = (
        set(box.run("list", "--level", level, SUITE).out.split()) for level in ("quick", "standard", "full")
    )
    assert quick < standard < full
    assert SOAK not in full


def test_every_theme_catches_a_miscompile(simulator):
    simulator.plant("addition-assignment-subtracts")
    run = simulator.run(f"{SUITE}/*/00[01]")
    assert set(run.not_passed.values()) == {"fail"}
    assert {test.split("/")[2] for test in run.not_passed} == {test.split("/")[2] for test in run.statuses}


def test_a_rerun_shrinks_a_miscompile_to_a_few_valid_lines_that_repro_writes(simulator, complaints):
    sound = dict(simulator.env)
    del simulator.env["OCLGRIND_LOG"], simulator.env["OCLGRIND_DATA_RACES"]  # the planted races would fill the log
    simulator.plant("barriers-compiled-away")
    run = simulator.run(WITH_EXCHANGE)
    result = run.results[WITH_EXCHANGE]
    assert result["status"] == "fail"
    assert shrunk_lines(result) < 15

    assert simulator.run("repro", simulator.write("found.json", json.dumps(run.report)), WITH_EXCHANGE).code == 0
    file = simulator.folder / "language-generated-barriers-001.cl"
    assert len(file.read_text().split("!*/")[1].strip().splitlines()) <= shrunk_lines(result)
    assert list(simulator.run(result["shrunk"], file).statuses.values()) == ["fail", "fail"]

    simulator.env = sound
    assert list(simulator.run(result["shrunk"], file).statuses.values()) == ["pass", "pass"]
    assert complaints() == ""


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        ("switch-crashes-compiler", "crash", "signal 6"),
        ("switch-crashes-every-kernel", "crash", "in clCreateKernel"),
        ("switch-is-refused", "fail", "CL_BUILD_PROGRAM_FAILURE"),
    ],
)
def test_a_build_that_goes_wrong_is_blamed_on_its_kernel_and_shrunk(simulator, fault, status, words):
    innocent = f"{SUITE}/barriers/003"
    simulator.plant(fault)
    run = simulator.run(innocent, WITH_SWITCH)
    assert run.statuses == {innocent: "pass", WITH_SWITCH: status}
    assert words in run.results[WITH_SWITCH]["message"]
    assert simulator.run(WITH_SWITCH).results[WITH_SWITCH]["shrunk"].startswith(WITH_SWITCH + "/")


def test_a_hang_is_blamed_on_its_kernel(simulator):
    simulator.plant("hang", kernel="guards_0")
    run = simulator.run("--timeout", "1", f"{SUITE}/*/000")
    assert run.not_passed == {f"{SUITE}/guards/000": "timeout"}


def test_a_soak_reports_how_much_it_ran(simulator):
    run = simulator.run("--duration", "0.5", "-j", "2", f"{SUITE}/*/000", SOAK)
    assert (run.code, len(run.results)) == (0, 9)
    assert run.results[SOAK]["measurements"][0]["value"] >= 16
    assert run.results[SOAK]["seconds"] >= 0.5


def test_a_soak_outlives_a_crash_and_its_finding_can_be_rerun(simulator):
    found = f"{SUITE}/control/064"
    simulator.plant("crash", kernel="control_64")
    run = simulator.run("--duration", "0.001", "-j", "1", SOAK)
    assert (run.code, run.statuses) == (1, {found: "crash", SOAK: "fail"})
    assert run.results[SOAK]["measurements"][0]["value"] == 8
    assert simulator.run(*run.results[found]["rerun"].split()[2:], f"{SUITE}/control/000").not_passed == {
        found: "crash"
    }


@pytest.mark.parametrize("arguments", [("--duration", "0"), ("--duration", "long"), (f"{SUITE}/guards/007/x1",)])
def test_bad_usage_is_refused(box, arguments):
    assert box.run(*arguments).code == 2
