"""The baselines in baselines/, on the tests whose results do not depend on the processor."""

import pytest
from harness import OCLGRIND, POCL, ROOT

FOLDER = ROOT / "baselines"
ON_POCL = ["basic", "runtime/errors/clCreate*", "runtime/events/termination", "language/printf"]


@pytest.mark.parametrize(
    ("driver", "name", "selectors"),
    [
        (POCL, "pocl-3.1.txt", ON_POCL),
        (OCLGRIND, "oclgrind-21.10.txt", ["builtins/integer/mad_sat", "language/idioms"]),
    ],
)
def test_a_driver_fails_only_what_is_known(box, driver, name, selectors):
    box.register(driver)
    run = box.run(*selectors, "--baseline", FOLDER / name)
    assert run.code == 0, run.out
    assert run.report["summary"]["fail"] > 0


def test_a_planted_fault_alone_is_new(box):
    box.plant("greater-or-equal")
    run = box.run(*ON_POCL, "--baseline", FOLDER / "pocl-3.1.txt")
    new = [test for test, result in run.results.items() if result.get("baseline", {}).get("standing") == "new"]
    assert run.code == 1
    assert {test.rsplit("/", 1)[0] for test in new} == {"basic/IndexOfGreaterThan"}


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.name)
def test_each_names_only_tests_that_exist(box, path):
    named = {line.split(",")[0] for line in path.read_text().splitlines() if "," in line and line[0] != "#"}
    assert named - set(box.run("list").out.split()) == set()
    assert box.run("-d", "0:0", "basic/ArgIO", "--baseline", path).code == 0
