"""The whole-process times of `breakeven-cli time`, against hyperfine's."""

import json
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

import report
from product import Product


def by_hyperfine(command: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder) / "results.json"
        options = ["--shell=none", "--warmup=1", "--runs=30", f"--export-json={results}"]
        subprocess.run(["hyperfine", *options, command], capture_output=True, check=True)
        return float(json.loads(results.read_text())["results"][0]["median"])


def by_breakeven(product: Product, command: str, size: int) -> float:
    run = json.loads(product.output("breakeven-cli", "time", command, "--sizes", str(size), "--format", "json"))
    return float(run["points"][0]["timing"]["median_s"])


def compare(product: Product) -> None:
    report.heading("A whole process")
    if shutil.which("hyperfine") is None:
        report.row("hyperfine is not installed", "")
        return
    command = "dd if=/dev/zero of=/dev/null bs=64k count={n} status=none"
    for size in (1, 5_003, 70_001):
        turns = [(by_breakeven(product, command, size), by_hyperfine(command.format(n=size))) for _ in range(7)]
        ours, theirs = (statistics.median(times) for times in zip(*turns, strict=True))
        measured = f"{report.duration(ours)} against {report.duration(theirs)} (hyperfine): {ours / theirs - 1:+.1%}"
        report.row(f"`dd` of {size:,} blocks", measured, "±5%", abs(ours / theirs - 1) <= 0.05)
