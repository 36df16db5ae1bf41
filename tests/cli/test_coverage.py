"""docs/coverage.md against the API's header, the language's built-in functions, the sources and `clrun list`."""

import re
from functools import cache
from pathlib import Path

import pytest
from harness import ROOT

PAGE = (ROOT / "docs/coverage.md").read_text()
HEADER = Path("/usr/include/CL/cl.h")
FUNCTIONS = ROOT / "tests/fixtures/builtin-functions.txt"
SUITES = ["basic", "builtins", "language", "runtime", "stress"]
NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|\'(?:\\.|[^\\\'])\'|(R"\(.*?\)"|"(?:\\.|[^\\"\n])*")', re.DOTALL)

# Calls that a suite puts together: each part of the name must be a word in the strings of these sources.
GROUPS = ("suites/language/groups", "suites/language/scalar.cpp")
ATOMICS = ("suites/language/atomics/functions.cpp", "suites/language/scalar.cpp")
COMPOSED = [
    (r"((?:work|sub)_group(?:_non_uniform)?)_(reduce|scan_inclusive|scan_exclusive)_(\w+)", GROUPS),
    (r"((?:work|sub)_group(?:_non_uniform)?)(_all|_any)", GROUPS),
    (r"(sub_group_clustered_reduce_)(\w+)", GROUPS),
    (r"(sub_group_(?:non_uniform_)?broadcast|(?:work|sub)_group_barrier)", GROUPS),
    (r"(atomic_|atom_)(add|sub|xchg|inc|dec|cmpxchg|min|max|and|or|xor)", ATOMICS),
    (r"(atomic_fetch_)([a-z]+)(_explicit)?", ATOMICS),
    (r"(atomic_(?:load|store|exchange|compare_exchange_[a-z]+))(_explicit)?", ATOMICS),
    (r"(async_work_group_strided_copy)", ("suites/language/barriers",)),
    (r"(get_enqueued_local_size)", ("suites/language/work_items",)),
    (r"(vec_step)", ("suites/language/types",)),
    (r"(dot)(_acc_sat)?(_4x8packed)_[us]{2}_u?int", ("suites/builtins/integer.cpp",)),
]


def sources(*places):
    for place in map(ROOT.joinpath, places):
        yield from (path for path in [place, *place.rglob("*")] if path.suffix in (".cpp", ".h", ".cl"))


@cache
def split(path):
    """A file's code and its strings, without its comments."""
    pieces = NOT_CODE.split(path.read_text())
    return " ".join(pieces[::2]), " ".join(filter(None, pieces[1::2])).replace("\\n", " ")


def words_in_code(paths):
    return {word for path in paths for word in re.findall(r"\w+", split(path)[0])}


@cache
def words_in_strings(places):
    return {word for path in sources(*places) for word in re.findall(r"\w+", split(path)[1])}


def is_composed(name):
    return any(
        set(filter(None, parts.groups())) <= words_in_strings(places)
        for pattern, places in COMPOSED
        if (parts := re.fullmatch(pattern, name))
    )


def quoted_under(heading):
    section = PAGE.split(f"# {heading}\n")[1].split("\n#")[0]
    return set(re.findall(r"`([^`]+)`", section))


@pytest.fixture
def ids(box):
    return box.run("list").out.split()


def test_the_page_lists_exactly_the_api_calls_that_no_test_makes():
    calls = set(re.findall(r"^ *(cl[A-Z]\w+)\(", HEADER.read_text(), re.MULTILINE))
    assert len(calls) > 100
    paths = set(sources("core/opencl", "core/testing", *(f"suites/{suite}" for suite in SUITES)))
    unused = calls - words_in_code(paths)
    assert unused == quoted_under("API calls never made")
    never_valid = calls - words_in_code(paths - set(sources("suites/runtime/errors")))
    assert never_valid - unused == quoted_under("API calls made only to be refused")


def test_the_page_lists_exactly_the_functions_that_no_kernel_calls(ids):
    functions = set(re.sub("#.*", "", FUNCTIONS.read_text()).split())
    used = {test.split("/")[2] for test in ids if test.startswith("builtins/")}
    used |= words_in_code(sources(*(f"kernels/{suite}" for suite in SUITES)))
    for path in sources(*(f"suites/{suite}" for suite in SUITES)):
        used.update(re.findall(r"\b(\w+)\(", split(path)[1]))
    assert {name for name in functions - used if not is_composed(name)} == quoted_under("Built-in functions")


def test_the_table_names_only_tests_that_exist(ids):
    selectors = {test.rsplit("/", depth)[0] for test in ids for depth in range(test.count("/") + 1)}
    named = {name for name in quoted_under("Beside the Khronos CTS") if "/" in name}
    assert named
    assert named - selectors == set()
