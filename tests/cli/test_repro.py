"""A stand-alone file must fail on the faulty driver, and pass on the sound one under it."""

import re

import pytest
from harness import OCLGRIND


def repro(box, test, *selectors):
    assert box.run(*(selectors or [test]), "--json", "failed.json").code == 1
    return box.run("repro", "failed.json", test, "-o", "out")


def written(box, suffix):
    (path,) = (box.folder / "out").glob(f"*{suffix}")
    return path


def mend(box):
    del box.env["CLRUN_FAULT"]


@pytest.mark.parametrize(
    ("fault", "test"),
    [
        ("dropped-launch", "basic/vectAdd/int"),
        ("char-is-unsigned", "basic/TestReadMemory/plain"),
        ("loop-ends-early", "basic/LoopAndDoNothing/recurrence"),
    ],
)
def test_an_ordinary_test_becomes_a_small_file(box, fault, test):
    box.plant(fault)
    run = repro(box, test)
    assert run.code == 0
    assert "which reproduces the failure" in run.out
    path = written(box, ".cl")
    text = path.read_text()
    assert len(text.splitlines()) < 40
    assert text.count("kernel void") == 1
    assert not re.search(r"^name: .*[/%]", text, re.MULTILINE), "piglit's runner fails such a file on any driver"
    assert "// Driver version: " in text
    assert "// Specification: https://" in text
    assert box.run(path).code == 1
    mend(box)
    assert box.run(path).code == 0


def test_a_users_test_is_cut_down_to_its_wrong_item(box):
    (box.folder / "scale.h").write_text("int scaled(int x) { return x == 700 ? 0 : 2 * x; }\nvoid unused() {}\n")
    (box.folder / "mine.cl").write_text("""/*!
      [config]
      [test]
      kernel_name: k
      global_size: 1000 0 0
      clrun_arg_out: 0 buffer int[1000] series 0 2
      clrun_arg_in: 1 buffer int[1000] series 0 1
      !*/
      #include "scale.h"
      kernel void k(global int* out, global int* in) { out[get_global_id(0)] = scaled(in[get_global_id(0)]); }""")
    assert repro(box, "files/mine.cl/k", "mine.cl").code == 0
    text = written(box, ".cl").read_text()
    assert "arg_out: 0 buffer int[1] 1400\narg_in: 1 buffer int[1] 700\n" in text
    assert "int scaled" in text
    assert "unused" not in text


def test_a_launch_that_ends_the_process_is_written_without_its_data(box):
    box.plant("exit")
    assert repro(box, "basic/TestReadMemory/plain").code == 0
    path = written(box, ".cl")
    assert "arg_in: 0 buffer char[2] 0 0\n" in path.read_text()
    assert set(box.run(path).statuses.values()) == {"crash"}
    mend(box)
    assert box.run(path).code == 0


def test_a_generated_kernel_is_written_shrunk(box):
    box.register(OCLGRIND)
    box.env["OCLGRIND_BUILD_OPTIONS"] = "-cl-opt-disable"
    box.plant("barriers-compiled-away")
    box.run("language/generated/barriers/00[0-3]", "--json", "failed.json")
    test = next(each["id"] for each in box.load("failed.json")["devices"][0]["results"] if each["status"] == "fail")
    assert box.run("repro", "failed.json", test, "-o", "out").code == 0
    path = written(box, ".cl")
    assert len(path.read_text().partition("!*/")[2].splitlines()) < 20
    assert box.run(path).code == 1
    mend(box)
    assert box.run(path).code == 0


def test_a_kernel_that_reads_an_image_is_written_with_it(box):
    box.register(OCLGRIND)
    box.plant("image-height-is-width")
    assert repro(box, "runtime/images/kernel_queries/2d").code == 0
    path = written(box, ".cl")
    assert "arg_in: 0 image " in path.read_text()
    assert box.run(path).code == 1
    mend(box)
    assert box.run(path).code == 0


def test_a_launch_with_many_right_results_is_written_unchecked(box):
    box.register(OCLGRIND)
    box.plant("atomic-max-returns-a-wrong-value")
    assert repro(box, "language/atomics/legacy/global/int").code == 0
    assert "// wrong: no order of" in written(box, ".txt").read_text()
    assert "// This file checks no output" in written(box, ".cl").read_text()
    assert box.run(written(box, ".cl")).code == 0


def test_an_earlier_file_is_kept(box):
    box.plant("dropped-launch")
    repro(box, "basic/vectAdd/int")
    box.run("repro", "failed.json", "basic/vectAdd/int", "-o", "out")
    first = written(box, ".cl")
    text = first.read_text()
    mend(box)
    assert "Wrote out/basic-vectAdd-int.2.cl" in box.run("repro", "failed.json", "basic/vectAdd/int", "-o", "out").out
    assert first.read_text() == text


def test_a_test_of_calls_becomes_their_list(box):
    box.plant("ends-before-it-starts")
    assert repro(box, "basic/LoopAndDoNothing/empty").code == 0
    lines = written(box, ".txt").read_text().splitlines()
    assert any(line.startswith("clEnqueueNDRangeKernel(queue1, kernel1, 1, NULL, {1}, NULL") for line in lines)
    assert lines[-2].startswith("clGetEventProfilingInfo(event1, CL_PROFILING_COMMAND_END, 8, &0x")
    assert lines[-2].endswith("= CL_SUCCESS")
    assert lines[-1].startswith("// wrong: CL_PROFILING_COMMAND_END is")


def test_it_says_so_when_the_failure_is_gone(box):
    box.plant("dropped-launch")
    box.run("basic/vectAdd/int", "--json", "failed.json")
    mend(box)
    run = box.run("repro", "failed.json", "basic/vectAdd/int", "-o", "out")
    assert run.code == 1
    assert "does not reproduce" in run.out
    assert "// This file does not reproduce it" in written(box, ".cl").read_text()

    typo = box.run("repro", "failed.json", "basic/vectadd/int")
    assert typo.code == 2
    assert "nearest failures: basic/vectAdd/int" in typo.err
    box.register_mocks("plain")
    assert box.run("repro", "failed.json", "basic/vectAdd/int").code == 3
