"""The basic suite passes on a sound driver, and each of its tests fails under a fault that it exists to catch."""

import pytest

KINDS = ["plain", "use_host_ptr", "alloc_host_ptr", "copy_host_ptr"]

# fault, the tests that must catch it, words of each message
FAULTS = [
    ("dropped-launch", ["vectAdd/int", "vectAdd/from_file", "IndexOfGreaterThan/small"], "expected"),
    ("wrong-bytes", ["vectAdd/float", "MemoryCopy/large", "StructMapping/write_read"], "expected"),
    ("padding-items-run", ["vectAdd/random_int", "vectAdd/sizes"], "a write went outside a buffer"),
    ("copy-runs-over", ["MemoryCopy/short"], "copy[0] is"),
    ("truncated-argument", ["ArgIO/values"], "the long is 1432778632, expected 1234605616436508552"),
    ("denormal-argument-flushed", ["ArgIO/values"], "0x00123456"),
    ("struct-fields-overaligned", ["ArgIO/layout"], "the struct's size is 32, expected 24"),
    ("char-is-unsigned", [f"TestReadMemory/{kind}" for kind in KINDS], "sum[0] is"),
    ("byte-store-is-wide", [f"TestWriteMemory/{kind}" for kind in KINDS], "bytes[1] is 1, expected"),
    ("loop-runs-backwards", [f"TestReadWriteMemory/{kind}" for kind in KINDS], "bytes[0] is"),
    ("host-pointer-ignored", ["TestReadMemory/use_host_ptr", "TestReadMemory/copy_host_ptr"], "expected"),
    ("constant-string-cut", ["TestReadMemory/plain", "TestWriteMemory/plain"], "the constant string[16] is 0"),
    ("ends-before-it-starts", ["LoopAndDoNothing/empty"], "CL_PROFILING_COMMAND_END is"),
    ("loop-ends-early", ["LoopAndDoNothing/recurrence"], "100000 iterations"),
    ("size-rounded-up", ["StructMapping/info"], "CL_MEM_SIZE is 1279, expected 1200"),
    ("read-ignores-offset", ["StructMapping/partial_reads"], "records[25] is"),
    ("read-overruns-host", ["StructMapping/write_read"], "outside the host memory"),
    ("write-ignores-offset", ["StructMapping/offset_write"], "records[50] is"),
    ("map-ignores-offset", ["StructMapping/kernel"], "records[0] is"),
    ("unmap-loses-writes", ["StructMapping/map"], "records[0] is"),
    ("atomic-returns-new-value", ["IndexOfGreaterThan/some", "IndexOfGreaterThan/all"], "pair 0 is"),
    ("greater-or-equal", ["IndexOfGreaterThan/none"], "expected 0"),
]


def test_it_passes_on_pocl(box):
    run = box.run("--all-devices", "basic")
    assert (run.code, set(run.statuses.values())) == (0, {"pass"})
    assert run.report["run"]["complete"]
    assert run.report["devices"][0]["class"] == "portable-computing-language.cpu"
    assert list(run.results) == sorted(run.results)
    assert run.results["basic/vectAdd/int"]["checked"] == 100_000
    assert run.results["basic/LoopAndDoNothing/empty"]["measurements"][0]["name"] == "launch_latency"


@pytest.mark.parametrize(("fault", "tests", "words"), FAULTS, ids=[row[0] for row in FAULTS])
def test_a_fault_is_caught(box, fault, tests, words):
    ids = [f"basic/{test}" for test in tests]
    box.plant(fault, kernel="ArgIO")
    run = box.run(*ids)
    assert (run.code, run.statuses) == (1, dict.fromkeys(ids, "fail"))
    for result in run.results.values():
        assert words in result["message"]


def test_every_test_has_a_fault(box):
    assert set(box.run("list", "basic").out.split()) == {f"basic/{test}" for _, tests, _ in FAULTS for test in tests}


def test_the_kernels_have_no_races_or_stray_accesses(box, complaints):
    small = ["vectAdd/sizes", "MemoryCopy/short", "ArgIO", "*/plain", "StructMapping", "IndexOfGreaterThan/small"]
    run = box.run("-j", "1", *(f"basic/{test}" for test in small))
    assert (run.code, complaints()) == (0, "")
