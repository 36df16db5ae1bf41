"""Each family of built-in functions catches a subtle planted fault, and says where it is."""

import pytest
from harness import OCLGRIND

# fault, level, the test that must catch it, words of its message
FAULTS = [
    ("exp-is-5-ulp-off-in-a-narrow-range", "standard", "math/exp/float", "ULP, and the limit is 3 (width 1"),
    ("sqrt-of-double-is-1-ulp-off", "quick", "math/sqrt/double", "sqrt(3."),
    ("one-lane-of-floor8-is-wrong", "standard", "math/floor/float", "(width 8; lane 5"),
    ("cbrt-loses-the-sign-of-zero", "quick", "math/cbrt/float", "cbrt(-0 "),
    ("widths-always-compare-equal", "standard", "math/floor/float", "missed the difference that was planted"),
    ("conversion-rounds-up-to-nearest", "quick", "conversions/convert_float_rtp/int", "convert_float_rtp("),
    ("half-store-truncates", "quick", "half/vstore_half_rtn/float", "vstore_half_rtn(-"),
    ("clz-of-zero-is-31", "quick", "integer/clz/uint", "clz(0) is 31, expected 32"),
    ("literals-are-folded-wrongly", "quick", "integer/abs/uint", "operands are literals"),
    ("left-scalar-is-odd", "standard", "integer/subtract/uint", "with a scalar on the left"),
    ("assignment-shifts-right", "standard", "integer/shift_left_assign/int", "<<"),
    ("sign-of-nan-is-nan", "quick", "common/sign/float", "sign(nan "),
    ("length-overflows", "quick", "geometric/length/float", "length("),
    ("nans-are-less-or-greater", "quick", "relational/islessgreater/float", "is 1, expected 0"),
]


@pytest.mark.parametrize("level", ["quick", "standard"])
def test_the_tests_with_faults_pass_without_them(box, level):
    run = box.run("--level", level, *(f"builtins/{row[2]}" for row in FAULTS if row[1] == level))
    assert (run.code, set(run.statuses.values())) == (0, {"pass"})


@pytest.mark.parametrize(("fault", "level", "test", "words"), FAULTS, ids=[row[0] for row in FAULTS])
def test_a_fault_is_caught(box, fault, level, test, words):
    box.plant(fault)
    run = box.run("--level", level, f"builtins/{test}")
    assert (run.code, run.statuses) == (1, {f"builtins/{test}": "fail"})
    assert words in run.results[f"builtins/{test}"]["message"]


def test_a_saturated_nan_is_a_warning_before_opencl_3_1(box):
    box.plant("saturated-nan-is-one")
    run = box.run("builtins/conversions/convert_uchar_sat/float")
    (result,) = run.results.values()
    assert (run.code, result["status"]) == (0, "warn")
    assert "is 1, expected 0" in result["message"]


def test_every_family_has_a_fault(box):
    families = {test.split("/")[1] for test in box.run("list", "builtins").out.split()}
    assert families == {test.split("/")[0] for _, _, test, _ in FAULTS}


def test_a_math_result_records_its_worst_error(box):
    result = box.run("--level", "standard", "builtins/math/exp/float").results["builtins/math/exp/float"]
    assert result["checked"] >= 6 * 2**20
    assert 0.49 < result["accuracy"]["worst_ulp"] <= result["accuracy"]["limit_ulp"] == 3
    assert result["accuracy"]["input"].startswith("exp(")


def test_a_failure_becomes_a_file_that_a_sound_driver_passes(box):
    box.plant("clz-of-zero-is-31")
    box.run("builtins/integer/clz/uint")
    (box.folder / "clrun-report.json").rename(box.folder / "failed.json")
    assert "reproduces the failure" in box.run("repro", "failed.json", "builtins/integer/clz/uint", "-o", "out").out
    del box.env["OPENCL_LAYERS"]
    assert set(box.run("out").statuses.values()) == {"pass"}


def test_oclgrind_gets_mad_sat_wrong_on_long_alone(box):
    box.register(OCLGRIND)
    run = box.run("builtins/integer/mad_sat")
    assert run.not_passed == {"builtins/integer/mad_sat/long": "fail"}


def test_oclgrind_is_not_blamed_for_what_is_left_open(box):
    """It quietens a selected signalling NaN, and rounds negative numbers the wrong way, which unsigned types lack."""
    box.register(OCLGRIND)
    expected = {
        "builtins/relational/select/float": "pass",
        "builtins/conversions/convert_uchar_rtp/float": "pass",
        "builtins/conversions/convert_int_rtp/float": "fail",
    }
    assert box.run(*expected).statuses == expected


def test_the_kernels_have_no_races_or_stray_accesses(box, complaints):
    tests = ["half", "math/modf/float", "math/frexp/double", "geometric/cross/float", "relational/shuffle2/short"]
    run = box.run(*(f"builtins/{test}" for test in tests))
    assert (run.code, complaints()) == (0, "")
