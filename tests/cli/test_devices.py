"""Finding drivers, choosing devices, and the doctor."""

import json

import pytest
from harness import BUILD, POCL


def ids_tested(run):
    return [device["id"] for device in run.report["devices"]]


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        (["--all-devices"], ["0:0", "1:0", "1:1"]),
        ([], ["1:0"]),
        (["-d", "1:1"], ["1:1"]),
        (["-d", "GPU"], ["1:0", "1:1"]),
        (["-d", "turbo", "-d", "1:0"], ["1:0", "1:1"]),
        (["-d", "mock PLAIN"], ["0:0"]),
        (["-d", "AB010000-0000-0000-0000-000000000000"], ["1:1"]),
        (["-d", "0000:3b:00.0", "-d", "cpu"], ["0:0", "1:0"]),
        (["-d", "3C:00.0", "--expect-devices", "gpu=2"], ["1:1"]),
    ],
)
def test_choosing_devices(scripted, arguments, ids):
    scripted.register_mocks("plain", "gpus")
    run = scripted.run(*arguments, "status/pass")
    assert (run.code, ids_tested(run)) == (0, ids)
    assert ("left out: 0:0 (Mock Processor), 1:1" in run.out) == (not arguments)


def test_a_device_that_is_not_there(scripted):
    run = scripted.run("-d", "procesor", "status/pass")
    assert run.code == 3
    assert "no device matches 'procesor'" in run.out
    assert "Nearest: Processor" in run.out


def test_too_few_devices(scripted):
    scripted.register_mocks("gpus")
    run = scripted.run("--all-devices", "--expect-devices", "gpu=8", "status/fail")
    assert run.code == 3
    assert "expected 8 devices matching 'gpu', found 2" in run.out


@pytest.mark.parametrize(("behaviour", "status"), [("crash", "crash"), ("hang", "timeout")])
def test_a_broken_driver_hides_no_other(scripted, behaviour, status):
    scripted.register_mocks(behaviour, "plain")
    run = scripted.run("--all-devices", "--timeout", "2", "status/pass")
    assert (run.code, run.statuses) == (3, {"status/pass": "pass"})
    assert [driver["status"] for driver in run.report["drivers"]] == [status, "ok"]
    assert scripted.run("-d", "processor", "--timeout", "2", "status/pass").code == 0


def test_an_empty_platform_and_an_absent_library_are_only_notes(scripted):
    scripted.register(scripted.mock("empty"), "libnot-installed.so", scripted.mock("plain"))
    run = scripted.run("--all-devices", "status/pass")
    assert (run.code, ids_tested(run)) == (0, ["1:0"])
    assert [driver["status"] for driver in run.report["drivers"]] == ["empty", "unloadable", "ok"]


def test_a_driver_registered_twice_is_tested_once(scripted):
    (scripted.folder / "link.so").symlink_to("plain.so")
    scripted.register(scripted.folder / "plain.so", scripted.folder / "link.so")
    assert ids_tested(scripted.run("--all-devices", "status/pass")) == ["0:0"]


def test_drivers_that_clash_are_all_tested_and_the_doctor_says_so(scripted):
    scripted.register_mocks("shy-one", "shy-two")
    assert ids_tested(scripted.run("--all-devices", "status/pass")) == ["0:0", "1:0"]
    doctor = scripted.run("doctor")
    assert doctor.code == 1
    assert "but not when all drivers are loaded together" in doctor.out


def test_a_loader_that_cannot_be_limited_still_gives_each_device_once(scripted):
    scripted.register_mocks("plain", "gpus")
    preloaded = f"{scripted.env.get('LD_PRELOAD', '')} {BUILD}/tests/libfixed_vendors.so"
    scripted.env |= {"LD_PRELOAD": preloaded, "FIXED_VENDORS": str(scripted.vendors)}
    run = scripted.run("--all-devices", "status/pass")
    assert (run.code, [device["type"] for device in run.report["devices"]]) == (0, ["cpu", "gpu", "gpu"])
    assert "cannot be limited to one driver" in run.out


@pytest.mark.parametrize("form", ["\ufeff{}\r\n", "  {} \n\n", "\n{}\n"])
def test_an_untidy_icd_file_is_read_and_pointed_out(box, form):
    (box.vendors / "0.icd").write_bytes(form.format(POCL).encode())
    devices = box.run("devices")
    assert devices.code == 0
    assert "Portable Computing Language" in devices.out
    assert "holds more than the library's name" in devices.out


def test_every_property_as_json(box):
    listing = json.loads(box.run("devices", "--json", "-").out)
    properties = listing["devices"][0]["properties"]
    assert listing["platforms"][0]["devices"] == ["0:0"]
    assert "CL_DEVICE_TYPE_CPU" in properties["CL_DEVICE_TYPE"]
    assert "cl_khr_fp64" in properties["CL_DEVICE_EXTENSIONS"]
    assert len(properties["CL_DEVICE_MAX_WORK_ITEM_SIZES"]) == 3
    assert len(properties) > 100


def test_a_sound_machine_has_no_finding(box):
    doctor = box.run("doctor")
    assert (doctor.code, doctor.out.splitlines()[-1]) == (0, "No problems found")


@pytest.mark.parametrize(
    ("libraries", "cause", "cure"),
    [
        ([], "no OpenCL driver is registered", "OCL_ICD_VENDORS"),
        ([""], "0.icd is empty", "Put the name of the driver's library in it"),
        (["/no/such/driver.so"], "names /no/such/driver.so, which is missing", "Install that driver"),
        ([BUILD / "tests/libneedy_driver.so"], "missing dependency: libabsent_dependency.so", "LD_LIBRARY_PATH"),
        (["libm.so.6"], "it is not an OpenCL driver", "reinstall"),
        (["mock:crash"], "crashed while listing its devices", "reinstall"),
        (["mock:hang"], "hung while listing its devices", "reinstall"),
        (["mock:rusticl"], "RUSTICL_ENABLE is not set", "RUSTICL_ENABLE=llvmpipe"),
    ],
)
def test_the_doctor_and_a_run_name_cause_and_cure(box, libraries, cause, cure):
    box.register(*(box.mock(name[5:]) if str(name).startswith("mock:") else name for name in libraries))
    for command, code in [("doctor", 1), ("run", 3), ("devices", 3)]:
        run = box.run(command, "--timeout", "1")
        assert run.code == code
        assert cause in run.out
        assert cure in run.out


def test_an_id_does_not_move_to_another_device_when_a_driver_breaks(scripted):
    scripted.register_mocks("crash", "plain")
    assert scripted.run("-d", "0:0", "status/pass").code == 3
    scripted.register_mocks("plain", "crash")
    assert scripted.run("-d", "0:0", "status/pass").code == 0


def test_half_an_id_does_not_match_digits_in_a_name(scripted):
    scripted.register_mocks("gpus")
    assert scripted.run("-d", "1", "status/pass").code == 3
