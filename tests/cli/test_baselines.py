"""A baseline excuses what it knows, and nothing else."""

import json

import pytest


@pytest.fixture(params=["report", "text"])
def known(request, scripted):
    """The name of a baseline in which A fails, B passes and C is skipped."""
    scripted.steer(A="fail", C="skip")
    scripted.run("--all-devices", "steered", "--json", "known.json")
    assert scripted.run("report", "known.json", "--write-baseline", "known.txt").code == 0
    return {"report": "known.json", "text": "known.txt"}[request.param]


def standings(run):
    return {test[-1]: result["baseline"]["standing"] for test, result in run.results.items() if "baseline" in result}


@pytest.mark.parametrize(
    ("orders", "code", "expected", "words"),
    [
        ({}, 0, {"A": "known"}, "known fail"),
        ({"A": ""}, 0, {"A": "mended"}, "Mended"),
        ({"B": "fail"}, 1, {"A": "known", "B": "new"}, "was pass"),
        ({"C": "fail"}, 1, {"A": "known", "C": "new"}, "was skip"),
        ({"B": "skip"}, 1, {"A": "known", "B": "skipped"}, "was pass"),
        ({"B": "warn"}, 0, {"A": "known", "B": "new"}, "warn steered/B"),
        ({"A": "crash"}, 1, {"A": "grew"}, "was fail"),
        ({"A": "refused"}, 1, {"A": "grew"}, "had only some wrong values"),
        ({"A": "wider"}, 1, {"A": "grew"}, "widths 1 2, was in 1"),
        ({"A": "fail further"}, 1, {"A": "grew"}, "9 ULP, was 4.5"),
    ],
)
def test_standings(scripted, known, orders, code, expected, words):
    scripted.steer(**({"A": "fail", "C": "skip"} | orders))
    run = scripted.run("--all-devices", "steered", "--baseline", known)
    assert (run.code, standings(run)) == (code, expected)
    assert words in run.out
    scripted.write("again.json", json.dumps(run.report))
    assert scripted.run("report", "again.json").code == code


def test_another_class_is_not_excused_and_the_missing_device_is_named(scripted, known):
    scripted.register_mocks("gpus")
    run = scripted.run("--all-devices", "steered", "--baseline", known)
    assert (run.code, standings(run)) == (1, {"A": "new"})
    assert "missing: the baseline has 1 device of class mock-plain" in run.out


def test_a_device_or_test_that_was_not_asked_for_is_not_missed(scripted, known):
    scripted.register_mocks("gpus")
    assert scripted.run("-d", "gpu", "steered/B", "--baseline", known, "--json", "gpu.json").code == 0
    assert scripted.run("report", "gpu.json", "--baseline", known).code == 0


@pytest.mark.parametrize("option", [("--seed", "2"), ("--level", "full")])
def test_other_inputs_are_refused(scripted, known, option):
    run = scripted.run("steered", "--baseline", known, *option)
    assert run.code == 2
    assert f"is for {option[0][2:]}" in run.err


def test_the_baseline_is_never_written_over(scripted, known):
    before = (scripted.folder / known).read_bytes()
    assert scripted.run("steered", "--baseline", known, "--json", f"./{known}").code == 2
    assert (scripted.folder / known).read_bytes() == before


def test_fail_fast_passes_over_known_failures(scripted, known):
    assert scripted.run("steered", "-j", "1", "--fail-fast", "--baseline", known).code == 0


def test_one_of_two_twins_is_missed(scripted):
    scripted.register_mocks("gpus")
    report = scripted.run("--all-devices", "steered").report
    report["devices"].append(report["devices"][0] | {"id": "0:2", "uuid": None, "pci_bus_id": None})
    run = scripted.run("--all-devices", "steered", "--baseline", scripted.write("three.json", json.dumps(report)))
    assert run.code == 1
    assert "has 3 devices of class" in run.out


def test_a_fleet_misses_a_device_and_a_host(scripted):
    scripted.register_mocks("gpus")
    report = scripted.run("--all-devices", "steered").report

    def node(host, devices):
        own = [device | {"host": host} for device in report["devices"][:devices]]
        return scripted.write(f"{host}-{devices}.json", json.dumps(report | {"devices": own}))

    scripted.run("report", node("a", 2), node("b", 2), node("c", 2), "--write-baseline", "fleet.txt")
    assert scripted.run("report", node("new", 2), "--baseline", "fleet.txt").code == 0
    run = scripted.run("report", node("a", 2), node("b", 1), "--baseline", "fleet.txt")
    assert run.code == 1
    assert "and b has 1" in run.out
    assert "the host c" in run.out


def test_a_run_that_lacked_a_device_makes_no_baseline(scripted):
    scripted.run("steered", "--expect-devices", "gpu=1", "--json", "short.json")
    assert scripted.run("report", "short.json", "--write-baseline", "new.txt").code == 2


def test_a_twin_does_not_excuse_its_twin(scripted):
    scripted.register_mocks("gpus")
    scripted.steer(A="fail")
    report = scripted.run("--all-devices", "steered/A").report
    report["devices"][1]["results"][0]["status"] = "pass"
    scripted.run("report", scripted.write("one.json", json.dumps(report)), "--write-baseline", "one.txt")
    for name in ("one.json", "one.txt"):
        run = scripted.run("--all-devices", "steered/A", "--baseline", name)
        assert [device["results"][0]["baseline"]["standing"] for device in run.report["devices"]] == ["known", "new"]


def test_a_test_that_is_gone_is_missed(scripted):
    known = scripted.write("known.txt", "steered/gone,Fail\n")
    run = scripted.run("steered", "--baseline", known)
    assert run.code == 1
    assert "lacks: steered/gone" in run.out
    assert scripted.run("status/pass", "--baseline", known).code == 0


@pytest.mark.parametrize(("order", "code"), [("", 0), ("fail", 0), ("crash", 1)])
def test_a_flake_may_be_right_or_wrong(scripted, order, code):
    scripted.steer(A=order, B="skip")
    run = scripted.run("steered", "--baseline", scripted.write("known.txt", "steered/[A]*,Flake\n"))
    assert run.code == code
    assert "Mended" not in run.out


@pytest.mark.parametrize(
    "text",
    [
        b"steered/A,Fail",
        b"\xef\xbb\xbf# caf\xc3\xa9\r\n\r\nsteered/A,Fail\r\n",
        b"# old\rsteered/A,Fail\r",
        b"  steered/A ,\tFAIL  # why\n",
        b'"id","Status"\n"steered/A","fail",\n,,\n',
        b"steered/A,ExpectedFail,0.25\n",
        b"[mock-plain-so.cpu]\nsteered/B,Fail\n[mock-plain-so.cpu]\nsteered/A,Fail\n",
        b"[other.cpu*]\nsteered/A,Pass\n[Mock-*]\nsteered/*,Fail\n",
    ],
)
def test_files_as_people_save_them(scripted, text):
    scripted.steer(A="fail")
    run = scripted.run("steered/A", "--baseline", scripted.write("known.txt", text))
    assert (run.code, standings(run)) == (0, {"A": "known"})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"\nsteered/A;Fail\n", "known.txt:2: 'steered/A;Fail' is not 'id,Status'"),
        (b"steered/A,Broken\n", "known.txt:1: 'Broken' is not Pass"),
        (b"steered/A,Fail\nsteered/A,Pass\n", "known.txt:2: 'steered/A' is listed twice"),
        (b"steered/A,Fail,ulp=nan\n", "'nan' is not a number"),
        (b"[My Device]\n", "is not a device's class"),
        ("steered/A,Fail\n".encode("utf-16"), "UTF-16"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(scripted, text, words):
    run = scripted.run("steered", "--baseline", scripted.write("known.txt", text))
    assert (run.code, run.report) == (2, None)
    assert words in run.err


def test_not_run_is_never_excused(scripted):
    scripted.steer(A="fail")
    report = scripted.run("steered", "-j", "1", "--fail-fast").report
    known = scripted.write("known.txt", "steered/*,Flake\n")
    assert scripted.run("report", scripted.write("cut.json", json.dumps(report)), "--baseline", known).code == 3
    assert scripted.run("report", "cut.json", "--write-baseline", "new.txt").code == 2
