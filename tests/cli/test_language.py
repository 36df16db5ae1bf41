"""Each family of the language suite catches a planted miscompile, and its kernels are free of undefined behaviour."""

import pytest

# fault, the test that must catch it, words of its message
FAULTS = [
    ("packed-ignored", "types/struct_layout", "OFFSET(Packed_char2, after) is 8, expected 7"),
    ("even-is-odd", "vectors/halves/float", "element 0 of `a2.even` in item 0 is"),
    ("vload3-strides-by-four", "vectors/vload/char", "vload3 at offset 1 of a global pointer"),
    ("loops-stop-at-65535", "control_flow/limits/long_loop", "n = 100000"),
    ("global-offset-ignored", "work_items/ids/1d", "get_global_id(0) in item 0 is 0, expected 1001"),
    ("local-memory-is-private", "address_spaces/local/float", "the neighbour's value"),
    ("barriers-dropped", "barriers/live_values/swapped_with_mirror", "out["),
    ("atomic-max-returns-a-wrong-value", "atomics/legacy/global/int", "no order of 256 calls of atomic_max"),
    ("group-barriers-dropped", "groups/barriers/work_group_barrier", "received["),
    ("printf-ignores-zero-flag", "printf/integers/ulong", "%07lu of 0 printed"),
    ("rotations-off-by-one", "idioms/rewrites/rotations", "out["),
]

# Oclgrind's own faults that remain without its optimiser; see docs/findings/language.md.
WRONG_ON_OCLGRIND = [
    "idioms/tiles/convolution",
    "printf/calls",
    "printf/carried_zeros/float",
    "printf/many_items",
    "types/macros/extensions",
    "types/macros/fast_relaxed_math",
    "work_items/out_of_range/get_global_size",
    "work_items/out_of_range/get_local_size",
    "work_items/out_of_range/get_num_groups",
]

SLOW_ON_OCLGRIND = ["language/atomics/counting", "language/work_items/many_groups"]


def test_the_tests_with_faults_pass_without_them(box):
    run = box.run(*(f"language/{test}" for _, test, _ in FAULTS))
    assert (run.code, set(run.statuses.values())) == (0, {"pass"})


@pytest.mark.parametrize(("fault", "test", "words"), FAULTS, ids=[row[0] for row in FAULTS])
def test_a_fault_is_caught(box, fault, test, words):
    box.plant(fault)
    run = box.run(f"language/{test}")
    assert (run.code, run.statuses) == (1, {f"language/{test}": "fail"})
    assert words in run.results[f"language/{test}"]["message"]


def test_every_family_has_a_fault(box):
    families = {test.split("/")[1] for test in box.run("list", "language").out.split()}
    assert families - {"generated"} == {test.split("/")[0] for _, test, _ in FAULTS}


@pytest.mark.parametrize(
    ("fault", "test"),
    [("printf-writes-elsewhere", "printf/many_items"), ("async-copy-loses-padding", "barriers/async_copy/float")],
)
def test_what_the_specification_leaves_open_is_only_a_warning(box, fault, test):
    box.plant(fault)
    run = box.run(f"language/{test}")
    assert (run.code, run.statuses) == (0, {f"language/{test}": "warn"})


def test_the_kernels_have_no_races_or_stray_accesses(box, complaints):
    cannot_be_loaded = "language/address_spaces/constant_pointers"
    left_out = ["language/generated", cannot_be_loaded, *SLOW_ON_OCLGRIND]
    run = box.run("--level", "standard", "language", *(f"--exclude={test}" for test in left_out))
    assert complaints() == ""
    assert run.report["run"]["complete"]
    assert set(run.not_passed) <= {f"language/{test}" for test in WRONG_ON_OCLGRIND}
    assert all(run.results[test]["checked"] > 0 for test in run.not_passed)


def test_the_slow_kernels_have_none_on_less_work(box, complaints):
    run = box.run(*SLOW_ON_OCLGRIND)
    assert (run.code, complaints()) == (0, "")


def test_oclgrind_would_report_a_race(box, complaints):
    box.plant("barriers-dropped")
    box.run("language/barriers/live_values/swapped_with_mirror")
    assert "data race" in complaints()
