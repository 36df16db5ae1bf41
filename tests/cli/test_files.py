"""Users' kernel test files: the executor, the way from a path to the workers, and bad input."""

import shlex
import shutil
import struct
import subprocess
import sys

from harness import OCLGRIND, ROOT

COPY = "kernel void k(global int* out, global const int* in) { out[get_global_id(0)] = in[get_global_id(0)]; }\n"
IMAGE = "image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT"


def write(box, name, tests, source=COPY, config=""):
    path = box.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"/*!\n[config]\nkernel_name: k\n{config}\n{tests}\n!*/\n{source}")
    return path


def copy_test(name, expected="1 2", extra=""):
    arguments = f"arg_in: 1 buffer int[2] 1 2\narg_out: 0 buffer int[2] {expected}"
    return f"[test]\nname: {name}\nglobal_size: 2 0 0\n{arguments}\n{extra}\n"


def by_name(run):
    return {test.rsplit("/")[-1]: (result["status"], result.get("message", "")) for test, result in run.results.items()}


def test_the_examples_pass_and_notice_a_dropped_launch(box):
    shutil.copytree(ROOT / "examples", box.folder / "examples")
    subprocess.run([sys.executable, box.folder / "examples/numpy/make_data.py"], check=True)
    run = box.run("examples")
    assert run.code == 0
    assert run.statuses == {
        "files/examples/group-sums.program_test/two-groups-of-four": "pass",
        "files/examples/numpy/matmul.cl/agrees-with-NumPy": "pass",
        "files/examples/saxpy.cl/a-million-items": "pass",
        "files/examples/saxpy.cl/scales-and-adds": "pass",
    }
    box.plant("dropped-launch")
    assert set(box.run("examples").statuses.values()) == {"fail"}


def test_each_test_gets_its_own_verdict(box):
    (box.folder / "raw data").write_bytes(struct.pack("<i", 5))
    tests = [
        copy_test("right"),
        copy_test("wrong", "1 3"),
        copy_test("tolerated", "1 3 tolerance 1"),
        copy_test("known wrong", "1 3", "expect_test_fail: true"),
        copy_test("not wrong", "1 2", "expect_test_fail: true"),
        copy_test("huge group", extra="local_size: 99999999 0 0"),
        copy_test("no kernel", extra="kernel_name: absent"),
        '[test]\nname: raw\nclrun_arg_in: 1 buffer int[] file "raw data"\narg_out: 0 buffer int[1] 5\n',
        "[test]\nname: unchecked\narg_in: 0 buffer int[1] 0\narg_in: 1 buffer int[1] random\n",
        "[test]\nname: overrun\nglobal_size: 2 0 0\narg_out: 0 buffer int[1] 1\narg_in: 1 buffer int[2] 1 2\n",
    ]
    results = by_name(box.run(write(box, "copy.cl", "".join(tests))))
    assert results["right"] == results["tolerated"] == results["known-wrong"] == results["raw"] == ("pass", "")
    assert results["wrong"] == ("fail", "argument 0[1] is 2, expected 3")
    assert results["not-wrong"] == ("fail", "argument 0 has the listed values, but expect_test_fail is set")
    assert results["huge-group"][0] == "skip"
    assert "CL_INVALID_KERNEL_NAME: kernel_name is absent" in results["no-kernel"][1]
    assert results["unchecked"] == ("pass", "the kernel ran, but this test checks no output")
    assert results["overrun"][1].startswith("a write went outside a buffer")


def test_null_is_local_memory_or_a_null_pointer(box):
    source = "kernel void k(global int* out, global int* none, local int* room) { room[9] = !none; *out = room[9]; }"
    common = "arg_out: 0 buffer int[1] 1\narg_in: 1 buffer int[1] NULL\narg_in: 2 buffer"
    tests = f"[test]\nname: fits\n{common} int[10] NULL\n[test]\nname: vast\n{common} int[9000000] NULL"
    assert by_name(box.run(write(box, "null.cl", tests, source))) == {
        "fits": ("pass", ""),
        "vast": ("skip", "the device does not claim 36000000 bytes of local memory"),
    }


def test_a_kernel_with_too_much_local_memory_of_its_own_is_skipped(box):
    box.register(OCLGRIND)  # PoCL 5.0 says that such a kernel needs none, and aborts
    source = "kernel void k(global int* out) { local volatile int room[9000000]; room[*out] = 1; *out = room[0]; }"
    run = box.run(write(box, "vast.cl", "[test]\narg_in: 0 buffer int[1] 0", source))
    assert run.statuses == {"files/vast.cl/k": "skip"}


def test_images_and_samplers(box):
    source = """kernel void k(write_only image2d_t out, read_only image2d_t in, sampler_t sampler) {
      int x = get_global_id(0);
      write_imagef(out, (int2)(x, 0), read_imagef(in, sampler, (int2)(x + 1, 0))); }"""
    common = f"""global_size: 2 0 0\narg_in: 1 image float4 1 2 3 4 5 6 7 8 {IMAGE}
      arg_in: 2 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST"""
    rows = (("right", "5 6 7 8"), ("wrong", "5 6 7 9"))
    tests = "".join(
        f"[test]\nname: {name}\n{common}\narg_out: 0 image float4 repeat {pixel} {IMAGE}\n" for name, pixel in rows
    )
    run = box.run(write(box, "image.cl", tests, source))
    assert run.not_passed == {"files/image.cl/wrong": "fail"}
    assert run.statuses["files/image.cl/right"] == "pass"


def test_builds_and_requirements(box):
    write(box, "all/refused.cl", "", "not OpenCL C", "expect_build_fail: true")
    write(box, "all/accepted.cl", "", COPY, "expect_build_fail: true")
    write(box, "all/broken.cl", copy_test("one") + copy_test("two"), "not OpenCL C")
    write(box, "all/extension.cl", copy_test("t"), config="require_device_extensions: cl_absent")
    write(box, "all/future.cl", copy_test("t"), config="clc_version_min: 90")
    write(box, "all/other.cl", copy_test("t"), config="device_regex: ^(no such device)$")
    write(box, "all/option.cl", copy_test("t"), config="build_options: -cl-std=CL9.0 -w")
    write(box, "all/nameless.cl", "", "kernel void other() {}")
    (box.folder / "all/plain.cl").write_text(COPY)
    run = box.run("all")
    assert {test.removeprefix("files/all/"): status for test, status in run.statuses.items()} == {
        "refused.cl/build": "pass",
        "accepted.cl/build": "fail",
        "broken.cl/one": "fail",
        "broken.cl/two": "fail",
        "extension.cl/t": "skip",
        "future.cl/t": "skip",
        "other.cl/t": "skip",
        "option.cl/t": "skip",
        "nameless.cl/build": "fail",
        "plain.cl/build": "pass",
    }
    assert "cl_absent" in run.results["files/all/extension.cl/t"]["message"]


def test_an_awkward_path_finds_its_includes_and_reruns(box):
    path = write(box, "zoë's tests/a b.cl", copy_test("right") + copy_test("x < ü", "0 0"), '#include "copy.h"')
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b" \t\r\n"))
    path.with_name("copy.h").write_text(COPY)
    run = box.run("zoë's tests")
    assert sorted(run.statuses.values()) == ["fail", "pass"]
    assert box.run("list", path).out.split() == list(run.results)
    (failed,) = run.not_passed
    again = box.run(*[word for word in shlex.split(run.results[failed]["rerun"])[1:] if word != "--no-json"])
    assert again.statuses == {failed: "fail"}


def test_bad_files_stop_the_run_before_it_starts(box):
    write(box, "all/good.cl", copy_test("t"))
    write(box, "all/huge.cl", "[test]\narg_in: 0 buffer int[99999999999] repeat 0")
    write(box, "all/data.cl", "[test]\nclrun_arg_in: 0 buffer int[] file absent.npy")
    run = box.run("all")
    assert (run.code, run.out, run.report) == (2, "", None)
    assert "all/huge.cl:6: 'int[99999999999]' is larger than the limit" in run.err
    assert "all/data.cl:6: cannot read all/absent.npy" in run.err
    assert box.run("list", "all", "--exclude", "all/huge.cl", "--exclude", "all/data.cl").out == "files/all/good.cl/t\n"
    assert "No such file" in box.run("typo.cl").err


def test_a_report_does_not_overwrite_a_test_file(box):
    path = write(box, "copy.cl", copy_test("t"))
    before = path.read_text()
    assert box.run("copy.cl", "--json", "./copy.cl").code == 2
    assert path.read_text() == before
