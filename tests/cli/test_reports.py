"""Reading, merging and comparing reports, and the forms that they are written in."""

import json
import re
import subprocess

import pytest
from harness import ROOT, SCHEMA
from junitparser import Error, Failure, JUnitXml, Skipped

VERSION_1 = ROOT / "tests/fixtures/report-v1.json"


def test_a_version_1_report_opens_whole(box):
    run = box.run("report", VERSION_1, "--json", "-")
    original, copy = json.loads(VERSION_1.read_text()), json.loads(run.out)
    assert run.code == 1
    assert copy | {"tool": None} == original | {"tool": None}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text[: len(text) // 2], "is cut short"),
        (lambda text: "", "is empty"),
        (lambda text: "<testsuites/>", "is not a clrun report"),
        (lambda text: '{"results": {}}', "is not a clrun report"),
        (lambda text: text + text, "is not valid JSON"),
        (lambda text: text.replace('"schema_version": 1', '"schema_version": 2'), "use a newer clrun"),
        (lambda text: text.replace('"status": "pass"', '"status": "fine"'), 'unknown status "fine"'),
        (lambda text: text.replace('"results"', '"outcomes"'), "'results' not found"),
    ],
)
def test_a_bad_report_is_refused_with_its_cause(box, change, words):
    box.write("bad.json", change(VERSION_1.read_text()))
    for command in (("report", "bad.json"), ("diff", VERSION_1, "bad.json"), ("basic", "--baseline", "bad.json")):
        run = box.run(*command)
        assert run.code == 2
        assert "bad.json" in run.err
        assert words in run.err


def test_the_jq_lines_of_the_manual(box):
    box.write("clrun-report.json", VERSION_1.read_bytes())
    lines = re.findall(r"^jq .*", (ROOT / "docs/report.md").read_text(), re.MULTILINE)
    outputs = [subprocess.check_output(line, shell=True, cwd=box.folder, text=True) for line in lines]
    assert len(lines) == 5
    assert all(outputs)
    assert "basic/MemoryCopy/large: copy[" in outputs[1]


def on_host(report, host):
    return json.dumps(report | {"devices": [device | {"host": host} for device in report["devices"]]})


def test_hosts_stand_side_by_side_and_share_a_failure(scripted):
    scripted.register_mocks("gpus")
    scripted.steer(A="fail")
    report = scripted.run("--all-devices", "steered").report
    names = [scripted.write(f"{host}.json", on_host(report, host)) for host in ("b", "a")]
    run = scripted.run("report", *names, "--json", "fleet.json")
    fleet = scripted.load("fleet.json")
    SCHEMA.validate(fleet)
    assert [device["host"] + device["id"] for device in fleet["devices"]] == ["a0:0", "a0:1", "b0:0", "b0:1"]
    assert (run.code, fleet["summary"]["fail"], run.out.count("fail steered/A")) == (1, 4, 1)
    assert "both have a result" in scripted.run("report", "a.json", "a.json").err


def test_seeds_are_not_mixed(scripted):
    scripted.run("steered/A", "--json", "1.json")
    scripted.run("steered/B", "--json", "2.json", "--seed", "2")
    run = scripted.run("report", "1.json", "2.json")
    assert run.code == 2
    assert "1.json has seed 1, but 2.json has 2" in run.err


def test_diff(scripted):
    scripted.steer(A="fail")
    old = scripted.run("steered", "status/pass").report
    old["devices"][0]["driver_version"] = "0.9"
    scripted.write("old.json", json.dumps(old))
    scripted.steer(B="fail|`@team\n<b>", C="closer")
    scripted.run("steered", "levels/any", "--json", "new.json")
    run = scripted.run("diff", "old.json", "new.json", "--json", "diff.json", "--markdown", "-")
    changes = {test["id"]: test["change"] for test in scripted.load("diff.json")["devices"][0]["tests"]}
    assert changes == {
        "steered/B": "broke",
        "status/pass": "vanished",
        "steered/A": "mended",
        "levels/any": "appeared",
        "steered/C": "changed",
    }
    assert run.code == 1
    assert "driver 1.0, was 0.9" in run.err
    assert "worst error 0.5 ULP, was 1" in run.err
    assert "| broke | `steered/B` | `fail, was pass: fail¦'@team\\x0a<b> (width 1)` |" in run.out
    assert scripted.run("diff", "new.json", "new.json").code == 0


def test_a_device_that_vanished_is_a_regression(scripted):
    scripted.register_mocks("gpus")
    scripted.run("--all-devices", "status/pass", "--json", "two.json")
    scripted.run("-d", "0:1", "status/pass", "--json", "one.json")
    run = scripted.run("diff", "two.json", "one.json")
    assert run.code == 1
    assert re.search(r"0:0 .*the device vanished", run.out)
    assert scripted.run("diff", "one.json", "two.json").code == 0


def junit_cases(box):
    return {case.name: case for suite in JUnitXml.fromfile(str(box.folder / "out.xml")) for case in suite}


def test_junit(scripted):
    scripted.register_mocks("hostile")
    scripted.steer(A="fail ]]> <&\x01\uffff", B="fail")
    tests = ["steered", "status/crash", "status/skip", "status/warn"]
    scripted.run(*tests, "--junit", "out.xml", "--baseline", scripted.write("known.txt", "steered/B,Fail"))
    cases = junit_cases(scripted)
    assert {name: [type(each) for each in case.result] for name, case in cases.items()} == {
        "steered/A": [Failure],
        "steered/B": [Skipped],
        "steered/C": [],
        "status/crash": [Error],
        "status/skip": [Skipped],
        "status/warn": [],
    }
    assert cases["steered/A"].result[0].message.startswith("fail ]]> <&\\x01\\uffff")
    assert "rerun: clrun" in cases["steered/A"].result[0].text
    whole = JUnitXml.fromfile(str(scripted.folder / "out.xml"))
    assert (whole.tests, whole.failures, whole.errors) == (6, 1, 1)


def test_junit_is_not_green_when_there_is_no_device(scripted):
    scripted.register()
    assert scripted.run("status/pass", "--junit", "out.xml").code == 3
    assert [type(case.result[0]) for case in junit_cases(scripted).values()] == [Error]


def test_two_outputs_cannot_share_a_path(scripted):
    assert scripted.run("status/pass", "--json", "-", "--junit", "/dev/stdout").code == 2
    assert scripted.run("status/pass", "--html", "clrun-report.json").code == 2
