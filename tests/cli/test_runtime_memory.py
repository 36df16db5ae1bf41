"""The tests of buffers, images and SVM pass on a sound driver, and fail under the faults that they exist to catch."""

import pytest
from harness import OCLGRIND, POCL

RECTANGLES = [f"buffers/{name}_rect/buffer" for name in ("read", "write", "copy")]
STORAGE = ["plain", "use_host_ptr", "use_misaligned_host_ptr", "alloc_host_ptr", "copy_host_ptr"]

# fault, the tests that must catch it, words of each message
FAULTS = [
    ("odd-read-is-short", ["buffers/read"], "byte 16 of the host memory of step 1"),
    ("write-ignores-offset", ["buffers/write", "buffers/large_transfers"], "step 1: write"),
    ("map-ignores-offset", ["buffers/map", "buffers/several_maps"], "map"),
    ("unmap-loses-writes", ["buffers/map"], "step 1: map"),
    ("dropped-launch", ["buffers/kernel", "buffers/lifetime/queued_kernel"], "expected"),
    ("copy-is-one-byte-longer", ["buffers/copy", "buffers/copy_within/sub_buffer"], "step 1: copy"),
    ("widest-pattern-is-cut", ["buffers/fill"], "a pattern of 128 bytes"),
    ("slice-pitch-ignored", [*RECTANGLES, "buffers/short_last_slice"], "with pitches"),
    ("sub-buffer-origin-ignored", [f"buffers/flags/{name}" for name in STORAGE], "bytes of b0 at"),
    ("copy-within-needs-pitches", ["buffers/copy_rect_within/buffer"], "CL_MEM_COPY_OVERLAP"),
    ("buffer-is-misaligned", ["buffers/wide_accesses"], "suits the largest type is 64"),
    ("offset-has-24-bits", ["buffers/large_offsets"], "of b0 is"),
    ("host-pointer-copied", ["buffers/host_pointer"], "the map's offset from the host pointer"),
    ("migration-loses-a-byte", ["buffers/migrate"], "step 1: migrate"),
    ("migration-loses-a-byte", ["buffers/migrate_several"], "byte 0 of buffer 0"),
    ("finish-forgets-flushed-commands", ["buffers/flushed_transfers"], "clFinish returned before"),
    ("migration-loses-a-byte", ["buffers/sequences/migrations"], "step 1: migrate"),
    ("fill-is-not-waited-for", ["buffers/sequences/queues", "buffers/sequences/out_of_order"], "step 1: fill"),
    ("destructors-at-first-release", ["buffers/lifetime/callbacks"], 'were "abc", expected "cba"'),
    ("destructors-at-first-release", ["buffers/lifetime/retained", "buffers/lifetime/parent"], "came while it had"),
    ("image-pitch-ignored", ["images/read/3d", "images/write/2d"], "pitches"),
    ("image-origin-ignored", ["images/map/2d", "images/copy/3d", "images/buffer_copies/1d"], "texel ("),
    ("image-origin-ignored", ["images/copy_to_other_shapes/2d_array", "images/flags/1d_buffer"], "texel ("),
    ("image-fill-is-wider", ["images/fill/2d", "images/fill/1d_array"], "after a fill is"),
    ("image-fill-color-is-off", ["images/fill/exact_colors"], "after a fill of"),
    ("image-write-stops-at-128-rows", ["images/write/2d"], "texel (0, 128, 0)"),
    ("image-is-stale", ["images/kernel_passes/1d_array"], "the read after the host's write"),
    ("image-read-overruns-host", ["images/read/2d"], "outside the host memory"),
    ("required-format-not-listed", ["images/required_formats/2d"], "lack BGRA/UNORM_INT8"),
    ("listed-format-refused", ["images/write/2d"], "CL_IMAGE_FORMAT_NOT_SUPPORTED (A/SIGNED_INT16"),
    ("image-height-is-width", ["images/kernel_queries/3d"], "get_image_height is"),
    ("image-order-is-always-rgba", ["images/kernel_queries/3d"], "get_image_channel_order is"),
    ("image-read-is-4-ulp-off", ["images/kernel_read/3d", "images/kernel_read/every_value"], "a read of texel"),
    ("image-write-wraps", ["images/kernel_write/2d"], "UNSIGNED_INT"),
    ("sample-is-rounded", ["images/sample_exact/2d", "images/sample_exact/1d_array"], "the sample at float"),
    ("mirror-is-repeat", ["images/sample_nearest/3d", "images/samplers/queries"], "MIRRORED_REPEAT"),
    ("filter-is-half-a-texel-off", ["images/samplers/declared_unnormalized"], "CLK_FILTER_LINEAR"),
]

# These need more than the OpenCL 1.2 of Oclgrind, which is otherwise the quicker to compile.
POCL_FAULTS = [
    ("size-rounded-up", ["buffers/queries"], "CL_MEM_SIZE is"),
    ("widest-pattern-is-cut", ["svm/fill/coarse", "svm/fill/fine"], "a pattern of 128"),
    ("svm-commands-are-off", ["svm/memcpy/coarse", "svm/map/fine", "svm/free/coarse"], "expected"),
    ("svm-writes-stray", ["svm/fill/coarse", "svm/migrate/fine", "svm/migrate_between_kernels/coarse"], "expected"),
    ("dropped-launch", ["svm/replaced_argument/coarse"], "expected"),
    ("svm-is-misaligned", ["svm/allocate/coarse"], "clSVMAlloc with alignment 128 gave"),
    ("svm-kernels-are-off", ["svm/arguments/fine", "svm/buffer/coarse", "svm/linked_lists/coarse"], "expected"),
]

ROWS = [(OCLGRIND, *row) for row in FAULTS] + [(POCL, *row) for row in POCL_FAULTS]


def ids_of(tests):
    return sorted({f"runtime/{test}" for test in tests})


@pytest.mark.parametrize(("driver", "rows"), [(OCLGRIND, FAULTS), (POCL, POCL_FAULTS)], ids=["oclgrind", "pocl"])
def test_without_a_fault_nothing_fails(box, driver, rows):
    ids = ids_of(test for _, tests, _ in rows for test in tests)
    box.register(driver)
    run = box.run(*ids)
    assert (run.code, list(run.statuses)) == (0, ids)
    assert "skip" not in run.statuses.values()


@pytest.mark.parametrize(("driver", "fault", "tests", "words"), ROWS, ids=[row[1] for row in ROWS])
def test_a_fault_is_caught(box, driver, fault, tests, words):
    box.register(driver)
    box.plant(fault)
    run = box.run(*ids_of(tests))
    assert (run.code, run.statuses) == (1, dict.fromkeys(ids_of(tests), "fail"))
    for result in run.results.values():
        assert words in result["message"]


def test_a_near_miss_is_a_warning(box):
    box.register(OCLGRIND)
    box.plant("filter-is-slightly-off")
    run = box.run("runtime/images/samplers/declared_unnormalized")
    (result,) = run.results.values()
    assert (run.code, result["status"]) == (0, "warn")
    assert "a near miss" in result["message"]


def test_a_driver_that_wants_whole_slices_is_only_warned(box):
    box.register(OCLGRIND)
    box.plant("rectangle-needs-whole-slices")
    tests = ["buffers/read_rect", "buffers/short_last_slice"]
    run = box.run("--level", "standard", *ids_of(tests))
    assert (run.code, run.not_passed) == (0, {"runtime/buffers/short_last_slice": "warn"})


def test_a_sampler_that_is_not_retained_is_caught(box):
    box.plant("sampler-is-not-retained")
    assert box.run("runtime/images/samplers/retained").code == 1


def test_a_crash_on_releasing_a_parent_hides_no_other_sequence(box):
    box.register(OCLGRIND)
    box.plant("parent-must-outlive-sub-buffers")
    run = box.run(*ids_of(["buffers/sequences/one_queue", "buffers/sequences/parents_released_first"]))
    assert (run.code, run.not_passed) == (1, {"runtime/buffers/sequences/parents_released_first": "crash"})


def test_a_failing_sequence_is_shrunk_to_the_guilty_command(box):
    box.register(OCLGRIND)
    box.plant("copy-is-one-byte-longer")
    (result,) = box.run("runtime/buffers/sequences/queues").results.values()
    assert "step 1: copy" in result["message"]
    assert "step 2" not in result["message"]
    assert "on queue" not in result["message"]


def test_a_failure_names_every_wrong_format(box):
    box.register(OCLGRIND)
    box.plant("image-read-is-4-ulp-off")
    (result,) = box.run("runtime/images/kernel_read/every_value").results.values()
    assert "formats: RGBA/SNORM_INT8, RGBA/UNORM_INT8" in result["message"]


def test_the_kernels_have_no_races_or_stray_accesses(box, complaints):
    tests = ["buffers/kernel", "images/kernel_read/3d", "images/kernel_write/1d_buffer", "images/sample_exact/2d"]
    run = box.run("-j", "1", *ids_of(tests))
    assert (run.code, complaints()) == (0, "")
