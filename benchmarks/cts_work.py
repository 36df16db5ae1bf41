"""Which of clrun's tests match which programs of the Khronos CTS."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Peer:
    """A program of the CTS, by its path under test_conformance."""

    path: str
    flags: str = ""
    only: str = ""  # subtests; all of them by default
    without: str = ""
    numbered: int = 0  # how many cases it has, when it takes them by number and not by name
    threaded: bool = False  # each subtest uses every core, so they run one at a time


@dataclass(frozen=True)
class Work:
    level: str
    selectors: str
    peers: list[Peer]


LANGUAGE_IN_BASIC = """
    async_copy_global_to_local async_copy_local_to_global async_strided_copy_global_to_local
    async_strided_copy_local_to_global prefetch barrier wg_barrier parameter_types constant constant_source
    enqueued_local_size explicit_s2v get_linear_ids global_linear_id local_linear_id global_work_offsets
    get_global_offset hiloeo if loop kernel_call_kernel_function kernel_memory_alignment_local
    kernel_memory_alignment_global kernel_memory_alignment_constant kernel_memory_alignment_private local_arg_def
    local_kernel_def local_kernel_scope kernel_numeric_constants kernel_limit_constants kernel_preprocessor_macros
    pointer_cast progvar_prog_scope_misc progvar_prog_scope_uninit progvar_prog_scope_init progvar_func_scope sizeof
    vec_type_hint vector_creation vector_swizzle vload_global vload_local vload_constant vload_private vstore_global
    vstore_local vstore_private work_item_functions work_item_functions_out_of_range
    work_item_functions_out_of_range_hardcoded
"""

# Without those on shared virtual memory, which is no part of the language suite.
C11_ATOMICS = """
    atomic_store atomic_init atomic_load atomic_exchange atomic_compare_exchange_strong atomic_compare_exchange_weak
    atomic_flag atomic_fetch_add atomic_fetch_sub atomic_fetch_or atomic_fetch_xor atomic_fetch_and atomic_fetch_orand
    atomic_fetch_xor2 atomic_fetch_min atomic_fetch_max
"""

MATH = "math_brute_force/test_bruteforce"
CONVERSIONS = "conversions/test_conversions"
IMAGE_PROGRAMS = """
    clGetInfo/test_cl_get_info clReadWriteImage/test_cl_read_write_images clCopyImage/test_cl_copy_images
    clFillImage/test_cl_fill_images kernel_image_methods/test_kernel_image_methods
    samplerlessReads/test_samplerless_reads kernel_read_write/test_image_streams
"""


def whole(folders: str, flags: str = "") -> list[Peer]:
    return [Peer(f"{folder}/test_{folder.lower()}", flags) for folder in folders.split()]


def exhaustive_math(functions: str) -> Work:
    ids = " ".join(f"builtins/math/{function}/float" for function in functions.split())
    return Work("full", ids, [Peer(MATH, "-d -r", functions, threaded=True)])


def exhaustive_conversions(targets: str) -> Work:
    ids = " ".join(f"builtins/conversions/convert_{target}/float" for target in targets.split())
    subtests = " ".join(f"{target}_float" for target in targets.split())
    return Work("full", ids, [Peer(CONVERSIONS, "-a", subtests, threaded=True)])


WORKS = {
    "full-math": exhaustive_math("sin cos exp log"),
    "full-one-function": exhaustive_math("exp"),
    "full-conversions": exhaustive_conversions("int_sat_rte uint_sat_rtz short_sat_rtp uchar_sat_rtn"),
    "math": Work("standard", "builtins/math", [Peer(MATH, "-w")]),
    "conversions": Work("standard", "builtins/conversions", [Peer(CONVERSIONS, "-w", numbered=1045)]),
    "integer": Work("standard", "builtins/integer", whole("integer_ops", "-w")),
    "common": Work("standard", "builtins/common", whole("commonfns", "-w")),
    "geometric": Work("standard", "builtins/geometric", whole("geometrics", "-w")),
    "relational": Work("standard", "builtins/relational", whole("relationals select", "-w")),
    "half": Work("standard", "builtins/half", whole("half", "-w")),
    "language": Work(
        "standard",
        "language --exclude language/generated",
        [
            Peer("basic/test_basic", only=LANGUAGE_IN_BASIC),
            Peer("c11_atomics/test_c11_atomics", only=C11_ATOMICS),
            *whole("vectors atomics printf"),
        ],
    ),
    "runtime": Work(
        "standard",
        "runtime",
        [
            Peer("basic/test_basic", without=LANGUAGE_IN_BASIC),
            *whole("api buffers events profiling compiler mem_host_flags SVM"),
            *(Peer(f"images/{program}") for program in IMAGE_PROGRAMS.split()),
        ],
    ),
}
