#!/usr/bin/env python3
"""Sets each figure of `clrun bench` beside clpeak's, and the memory test's rate beside the measured bandwidth."""

import argparse
import json
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from timing import announce_only_device, cold_caches, seconds

# clpeak's best vector width counts.
BEST_OF = {
    "global-read": "global_memory_bandwidth",
    "half": "half_precision_compute",
    "float": "single_precision_compute",
    "double": "double_precision_compute",
    "int": "integer_compute",
    "int24": "integer_compute_fast",
}

# clpeak times the steps of a mapped transfer apart.
IN_SERIES = {
    "upload-pageable": ["enqueuewritebuffer"],
    "download-pageable": ["enqueuereadbuffer"],
    "upload-mapped": ["memcpy_to_mapped_ptr", "enqueueunmap"],
    "download-mapped": ["enqueuemapbuffer", "memcpy_from_mapped_ptr"],
}


def clpeak_figures(path: Path) -> dict[str, float]:
    root = ElementTree.parse(path)
    figures = {"launch-start": float(root.findtext(".//kernel_launch_latency", "nan"))}
    for name, tag in BEST_OF.items():
        if values := [float(width.text or 0) for width in root.findall(f".//{tag}/*")]:
            figures[name] = max(values)
    for name, tags in IN_SERIES.items():
        figures[name] = 1 / sum(1 / float(root.findtext(f".//{tag}", "nan")) for tag in tags)
    return figures


def clrun_figures(path: Path) -> dict[str, float]:
    results = json.loads(path.read_text())["devices"][0]["results"]
    return {figure["name"]: figure["value"] for result in results for figure in result.get("measurements", [])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clrun", type=Path, help="the program, such as build/release/clrun")
    parser.add_argument("--clpeak", default="clpeak")
    parser.add_argument("--memory-share", default="10", metavar="PERCENT")
    options = parser.parse_args()
    announce_only_device(options.clrun, parser)

    with tempfile.TemporaryDirectory() as folder, cold_caches() as env:
        bench, memory, peer = (Path(folder, name) for name in ("bench.json", "memory.json", "clpeak.xml"))
        our_seconds = seconds([options.clrun, "bench", "--json", bench], env)
        their_seconds = seconds([options.clpeak, "--enable-xml-dump", "-f", peer], env)
        share = ["--memory-share", options.memory_share]
        seconds([options.clrun, "stress/memory", "--duration", "2", *share, "--json", memory], env)
        ours, theirs, stress = clrun_figures(bench), clpeak_figures(peer), clrun_figures(memory)

    print(f"{'':20}{'clrun':>10}{'clpeak':>10}")
    for name, value in ours.items():
        print(f"{name:20}{value:10.1f}", end="")
        if name in theirs:
            ratio = theirs[name] / value if name == "launch-start" else value / theirs[name]
            print(f"{theirs[name]:10.1f}{ratio:8.0%}", end="")
        print()
    print(f"{'seconds in all':20}{our_seconds:10.1f}{their_seconds:10.1f}{our_seconds / their_seconds:8.0%}")
    # A sweep writes everything and then reads it.
    bandwidth = 2 / (1 / ours["global-read"] + 1 / ours["global-write"])
    print(f"stress/memory: {stress['rate']:.1f} GB/s, {stress['rate'] / bandwidth:.0%} of the bandwidth,", end=" ")
    print(f"over {stress['covered']:.1f}% of the memory")


if __name__ == "__main__":
    main()
