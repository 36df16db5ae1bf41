"""The tests of devices, errors, events, programs and kernels fail under the faults that they exist to catch."""

import pytest
from harness import OCLGRIND, POCL

# fault, the tests that must catch it, words of each message
FAULTS = [
    ("query-has-wrong-size", ["device/query/CL_DEVICE_MAX_CLOCK_FREQUENCY"], "has 8 bytes, expected 4"),
    ("limit-below-minimum", ["device/query/CL_DEVICE_MAX_CONSTANT_ARGS"], "is 7, expected at least 8"),
    ("address-bits-misstated", ["device/compiler/default/device"], "8 * sizeof(size_t) is"),
    ("local-memory-overstated", ["device/limits/local_memory"], "bytes of local memory"),
    ("allocation-overstated", ["device/limits/allocation"], "CL_INVALID_BUFFER_SIZE"),
    ("image-width-overstated", ["device/limits/image_2d_width"], "an image of"),
    ("group-size-overstated", ["device/limits/work_group"], "a group of 1 by 1 by"),
    ("argument-size-overstated", ["device/limits/argument_size"], "a struct of"),
    ("queue-forgets-flags", ["device/queues/flags"], "CL_QUEUE_PROPERTIES is 0"),
    ("source-lengths-ignored", ["programs/source/pieces"], "CL_PROGRAM_SOURCE is"),
    ("option-refused", ["programs/options/alone/cl-opt-disable"], "CL_INVALID_BUILD_OPTIONS for -cl-opt-disable"),
    ("second-build-ignored", ["programs/build/again"], "built with -D VALUE=2"),
    ("released-kernel-stays-attached", ["programs/build/after_launch"], "a build returned CL_INVALID_OPERATION"),
    ("build-callback-is-lost", ["programs/callbacks/build"], "was never called"),
    ("binary-overruns-host", ["programs/binaries/executable"], "outside the host memory"),
    ("wide-argument-is-spoiled", ["kernels/values/long", "kernels/structs/vectors"], "the bytes of argument"),
    ("null-argument-ignored", ["kernels/arguments/null_buffers"], "a null buffer in place of a buffer"),
]

# These need what Oclgrind, which is the quicker to compile, lacks or gets wrong.
POCL_FAULTS = [
    ("pipes-claimed-without-feature", ["device/features/pipes"], "disagrees with CL_DEVICE_PIPE_SUPPORT"),
    ("unclaimed-extension-has-macro", ["device/compiler/CL1.2/extensions"], "cl_khr_kernel_clock"),
    ("sub-device-has-no-parent", ["device/sub_devices/equally"], "CL_DEVICE_PARENT_DEVICE"),
    ("default-device-missing", ["device/types/default"], "gives 0 devices"),
    ("copy-drops-dependencies", ["events/wait_list/copy_buffer", "events/wait_list/long"], "although"),
    ("launch-drops-dependencies", ["events/graph/across_queues", "events/graph/out_of_order"], "cell"),
    ("read-overtakes-its-queue", ["events/in_order/read_buffer"], "an earlier one in its in-order queue is held"),
    ("barrier-does-not-wait", ["events/barrier/list"], "is held"),
    ("finish-does-not-wait", ["events/blocking/finish"], "while its command was held"),
    ("callback-comes-early", ["events/callbacks/user_event"], "before the event was set"),
    ("callback-is-lost", ["events/callbacks/already_complete"], "was never called"),
    ("error-does-not-terminate", ["events/termination/read_buffer"], "was set to -1234 is CL_COMPLETE"),
    ("event-has-wrong-type", ["events/info/copy_buffer", "events/user/info"], "CL_EVENT_COMMAND_TYPE"),
    ("clock-counts-microseconds", ["events/clock/rate", "events/clock/held_command"], "by the host's clock"),
    ("copy-is-not-timed", ["events/profiling/copy_buffer"], "its times are 0, 0, 0, 0"),
    ("submitted-before-queued", ["events/profiling/write_buffer"], "CL_PROFILING_COMMAND_SUBMIT is 0"),
    ("relaxed-math-ignored", ["programs/options/alone/cl-fast-relaxed-math"], "__FAST_RELAXED_MATH__ is 0"),
    ("headers-ignored", ["programs/headers/embedded"], "plain.h"),
    ("link-drops-an-input", ["programs/link/objects"], "CL_LINK_PROGRAM_FAILURE"),
    ("argument-info-loses-const", ["kernels/argument_info/pointers"], "global const int*"),
    ("required-group-forgotten", ["kernels/groups/info"], "CL_KERNEL_COMPILE_WORK_GROUP_SIZE[0] is 0"),
    ("clone-is-the-original", ["kernels/clone/arguments"], "the sums of the original"),
]

ROWS = [(OCLGRIND, *row) for row in FAULTS] + [(POCL, *row) for row in POCL_FAULTS]


def ids_of(tests):
    return sorted({f"runtime/{test}" for test in tests})


def run_on(box, driver, tests, *options):
    box.register(driver)
    box.env |= {"POCL_MAX_PTHREAD_COUNT": "2"}  # so that there are two compute units to partition
    return box.run("-j", "1", *options, *ids_of(tests))


@pytest.mark.parametrize(("driver", "rows"), [(OCLGRIND, FAULTS), (POCL, POCL_FAULTS)], ids=["oclgrind", "pocl"])
def test_without_a_fault_all_pass(box, driver, rows):
    tests = [test for _, tests, _ in rows for test in tests]
    run = run_on(box, driver, tests)
    assert (run.code, run.statuses) == (0, dict.fromkeys(ids_of(tests), "pass"))


def test_the_kernels_have_no_races_or_stray_accesses(box, complaints):
    limits = ["constant_buffer", "local_memory", "work_group", "alignment", "*argument*", "image_[23]d_*"]
    kernels = ["arguments", "structs", "values", "lifetime"]
    tests = [f"device/limits/{name}" for name in limits] + [f"kernels/{name}" for name in kernels] + ["events/graph"]
    run = run_on(box, OCLGRIND, tests, "--level", "standard")
    assert (run.code, complaints()) == (0, "")


@pytest.mark.parametrize(("driver", "fault", "tests", "words"), ROWS, ids=[row[1] for row in ROWS])
def test_a_fault_is_caught(box, driver, fault, tests, words):
    box.plant(fault)
    run = run_on(box, driver, tests)
    assert (run.code, list(run.statuses)) == (1, ids_of(tests))
    for result in run.results.values():
        # A command that is let go too soon need not be seen to run in both attempts.
        assert result["status"] in ("fail", "flaky")
        assert words in result["message"]


@pytest.mark.parametrize(
    ("fault", "test", "words"),
    [
        ("wrong-error-code", "clCreateBuffer", "CL_INVALID_VALUE, expected CL_INVALID_HOST_PTR (USE_HOST_PTR with no"),
        ("invalid-call-accepted", "clGetContextInfo", "CL_SUCCESS, expected CL_INVALID_VALUE (an unknown query)"),
        ("invalid-call-ends-the-queue", "clGetContextInfo", "accepted, clFinish returned CL_INVALID_COMMAND_QUEUE"),
    ],
)
def test_a_wrong_answer_to_an_invalid_call_is_a_warning(box, fault, test, words):
    assert run_on(box, POCL, [f"errors/{test}"], "--strict").code == 0
    box.plant(fault)
    run = run_on(box, POCL, [f"errors/{test}"])
    (result,) = run.results.values()
    assert (run.code, result["status"]) == (0, "warn")
    assert words in result["message"]


def test_a_mapping_that_a_refused_unmap_ends_is_a_warning(box):
    box.plant("refused-unmap-ends-mapping")
    run = run_on(box, POCL, ["errors/wait_list/other_context"])
    (result,) = run.results.values()
    assert (run.code, result["status"]) == (0, "warn")
    assert "a mapping lost beside the error from unmap" in result["message"]


def test_a_crash_in_an_invalid_call_names_its_row_and_spares_other_tables(box):
    box.plant("invalid-call-crashes")
    run = run_on(box, POCL, ["errors/clCreateBuffer", "errors/clGetContextInfo"])
    assert (run.code, run.not_passed) == (1, {"runtime/errors/clCreateBuffer": "crash"})
    assert "in clCreateBuffer (a size of 0)" in run.results["runtime/errors/clCreateBuffer"]["message"]
