#!/usr/bin/env python3
"""Times the hand-written language suite at `standard` beside the matching programs of the Khronos CTS, both cold."""

import argparse
import os
import resource
from pathlib import Path

from timing import Command, cold_caches, device_names, seconds

# The subtests of test_basic that are about the kernel language.
BASIC = """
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

PROGRAMS = {"basic": BASIC, "vectors": "", "atomics": "", "c11_atomics": C11_ATOMICS, "printf": ""}


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(name: str, command: Command) -> tuple[float, float]:
    """Wall and CPU seconds. The CTS uses one core for most of its work, so the second is the fairer figure."""
    with cold_caches() as env:
        before = children_cpu_seconds()
        wall = seconds(command, env)
        cpu = children_cpu_seconds() - before
    print(f"{name:20} {wall:8.1f} s {cpu:8.1f} CPU-s", flush=True)
    return wall, cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clrun", type=Path, help="the program, such as build/release/clrun")
    parser.add_argument("cts", type=Path, help="the folder in which the CTS was built")
    parser.add_argument("--programs", nargs="+", choices=PROGRAMS, default=list(PROGRAMS), help="of the CTS")
    options = parser.parse_args()
    clrun: Path = options.clrun.resolve()
    peers = {name: options.cts.resolve() / "test_conformance" / name / f"test_{name}" for name in options.programs}
    if missing := [str(path) for path in peers.values() if not os.access(path, os.X_OK)]:
        parser.error(f"not built: {', '.join(missing)}")
    devices = device_names(clrun)
    if len(devices) != 1:
        parser.error(f"both sides must get the same device; choose one of {devices} with OCL_ICD_VENDORS")
    print("Device:", devices[0])

    ours = measure("clrun", [clrun, "--no-json", "--level", "standard", "language", "--exclude", "language/generated"])
    theirs = [measure(path.name, [path, *PROGRAMS[name].split()]) for name, path in peers.items()]
    wall, cpu = map(sum, zip(*theirs, strict=True))
    print(f"{'CTS in all':20} {wall:8.1f} s {cpu:8.1f} CPU-s")
    print(f"clrun is {wall / ours[0]:.1f} times as fast, and {cpu / ours[1]:.1f} times in CPU time")


if __name__ == "__main__":
    main()
