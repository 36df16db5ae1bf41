"""When launches or transfers do nothing, a test that makes one must not pass, unless it is excused here."""

import subprocess
from fnmatch import fnmatchcase

import pytest
from harness import BUILD, Sandbox

LAUNCHES = {"clEnqueueNDRangeKernel", "clEnqueueTask", "clEnqueueNativeKernel"}
TRANSFERS = {
    *(f"clEnqueue{verb}{thing}" for verb in ["Read", "Write", "Copy"] for thing in ["BufferRect", "Image"]),
    *(f"clEnqueue{name}" for name in ["CopyBuffer", "FillBuffer", "FillImage", "SVMMemcpy", "SVMMemFill"]),
    *(f"clEnqueueCopy{name}" for name in ["ImageToBuffer", "BufferToImage"]),
}

# Their subject is an error code, a status, a time or a query.
NOT_ABOUT_RESULTS = [
    "runtime/errors/*",
    *(f"runtime/events/{name}" for name in ["callbacks/*", "clock/*", "termination/*", "marker/earlier_status"]),
]
EXCUSED = {
    "dropped-launch": [
        # These kernels must write nothing.
        "basic/IndexOfGreaterThan/none",
        "basic/LoopAndDoNothing/empty",
        # These can only warn: where printf writes is the driver's choice, and so is the code of a NaN.
        "language/printf/[!m]*",
        "runtime/images/kernel_write/nan",
    ],
    "dropped-transfer": [
        # These only prepare for a command that moves no bytes.
        "runtime/images/*queries/*",
        "runtime/svm/migrate/*",
        *(f"runtime/events/*/svm_{name}" for name in ["free", "map", "migrate"]),
        # These can only warn.
        "runtime/images/fill/inexact_colors",
        "runtime/images/kernel_write/nan",
    ],
    # It asks only whether the reads have ended.
    "dropped-buffer-read": ["runtime/buffers/flushed_transfers"],
    # A write comes before every command there, and is the subject only of write_buffer.
    "dropped-buffer-write": [
        "runtime/events/blocking/*",
        *(
            f"runtime/events/{family}/{command}"
            for family in ["in_order", "info", "profiling", "wait_list"]
            for command in ["[!w]*", "write_image", "write_rectangle"]
        ),
    ],
}


def run_once(box, fault, ids):
    """Each test's status, and the commands that it gave."""
    box.plant(fault)
    record = box.folder / "record"
    results = {}
    while left := [test for test in ids if test not in results]:
        subprocess.run(
            [BUILD / "clrun_once", record, *left], cwd=box.folder, env=box.env, capture_output=True, check=False
        )
        lines = record.read_text().splitlines()
        assert lines
        for test, status, *calls in ([*line.split(), "crash"] for line in lines):
            results[test] = status, set(calls)
    return results


def assert_all_notice(results, commands, fault):
    excused = NOT_ABOUT_RESULTS + EXCUSED[fault]
    givers = {test: status for test, (status, calls) in results.items() if calls & commands}
    fooled = {test for test, status in givers.items() if status in ("pass", "warn")}
    assert len(fooled) < len(givers)
    assert sorted(test for test in fooled if not any(fnmatchcase(test, glob) for glob in excused)) == []


@pytest.fixture(scope="module")
def without_launches(tmp_path_factory):
    box = Sandbox(tmp_path_factory.mktemp("launches"))
    return run_once(box, "dropped-launch", box.run("list").out.split())


def test_a_test_that_launches_a_kernel_needs_it_to_run(without_launches):
    assert_all_notice(without_launches, LAUNCHES, "dropped-launch")


@pytest.mark.parametrize(
    ("fault", "commands"),
    [
        ("dropped-transfer", TRANSFERS),
        ("dropped-buffer-read", {"clEnqueueReadBuffer"}),
        ("dropped-buffer-write", {"clEnqueueWriteBuffer"}),
    ],
)
def test_a_test_that_makes_a_transfer_needs_its_bytes(box, without_launches, fault, commands):
    # Launches are dear on PoCL. One that has noticed a dropped launch has guarded buffers, which it writes and reads.
    ids = [
        test
        for test, (status, calls) in without_launches.items()
        if calls & commands and (commands == TRANSFERS or status == "pass" or not calls & LAUNCHES)
    ]
    assert_all_notice(run_once(box, fault, ids), commands, fault)
