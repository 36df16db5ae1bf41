#!/usr/bin/env python3
"""Times merging a fleet's reports beside jq parsing them, and the other commands that read reports."""

import argparse
import json
import tempfile
from pathlib import Path

from timing import medians


def write_fleet(report_path: Path, folder: Path, hosts: int) -> list[Path]:
    """Copies of one report, each from a host of its own."""
    report = json.loads(report_path.read_text())
    report["devices"] = report["devices"][:1]
    report["devices"][0]["host"] = "the-host"
    text = json.dumps(report, indent=1)
    paths = [folder / f"node{number}.json" for number in range(hosts)]
    for path in paths:
        path.write_text(text.replace("the-host", path.stem))
    return paths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clrun", type=Path)
    parser.add_argument("report", type=Path, help="a report of one device at --level standard")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    clrun: Path = options.clrun.resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        paths = write_fleet(options.report, folder, 1000)
        merged = folder / "merged.json"
        for count in (1000, 100):
            fleet = paths[:count]
            size = sum(path.stat().st_size for path in fleet) / 1e6
            ours, jq = medians([[clrun, "report", *fleet, "--json", merged], ["jq", "empty", *fleet]], options.runs)
            print(f"{count:4} reports, {size:4.0f} MB: merge {ours:6.2f} s, jq {jq:6.2f} s, ratio {ours / jq:.2f}")
        html, junit, diff = medians(
            [
                [clrun, "report", merged, "--html", folder / "page.html"],
                [clrun, "report", merged, "--junit", folder / "junit.xml"],
                [clrun, "diff", merged, merged],
            ],
            options.runs,
        )
        print(f"100 devices: HTML {html:.2f} s, JUnit {junit:.2f} s, diff {diff:.2f} s")


if __name__ == "__main__":
    main()
