"""The simulator beside a real GPU: Nsight Compute's counters, the outputs, and compute-sanitizer's races."""

import csv
import io
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import report
from product import Product

# Each is counted whole, and none is a multiple of a block.
SIZES = {
    "vector-add": 100_003,
    "dense": 301,
    "gemm": 150,
    "transpose": 500,
    "convolution": 300,
    "correlation": 1_003,
    "solver": 50,
    "raytrace": 50,
    "reduce": 100_003,
    "histogram": 100_003,
    "scan": 100_003,
}
# These are a library's kernel, or another path's kernels once more.
NOT_TAUGHT = (":cub", ":graph")
FURTHER_KERNELS = sorted((Path(__file__).parent / "kernels").glob("*.cu"))

# Nsight Compute's names for the columns of `inspect`. It counts the turns by patching a kernel, which is slow.
SECTORS = {
    "load_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "store_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
}
TURNS = {
    "shared_wavefronts": "memory_l1_wavefronts_shared",
    "fewest_shared_wavefronts": "memory_l1_wavefronts_shared_ideal",
}
BARRIER = "__syncthreads();"
# Without one of its barriers, such a kernel could wait for ever.
WAITS_FOR_OTHER_BLOCKS = (":one-pass",)


@dataclass
class Kernel:
    workload: str
    # A path, such as :naive, or a file.
    name: str

    def __str__(self) -> str:
        return f"`{self.workload}` `{Path(self.name).name}`"

    def is_file(self) -> bool:
        return self.name.endswith(".cu")

    def for_twin(self) -> list[str]:
        return [self.workload, str(SIZES[self.workload]), self.name]


def all_kernels(product: Product) -> Iterator[Kernel]:
    for workload in SIZES:
        paths = re.findall(r"gpu-resident(:\S+)", product.output("breakeven-cli", "list", workload))
        yield from (Kernel(workload, path) for path in paths if path not in NOT_TAUGHT)
    yield from (Kernel(file.stem, str(file)) for file in FURTHER_KERNELS)


def printed(*command: str | Path) -> str:
    """Whatever its exit code, since many of these kernels are wrong on purpose."""
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def simulated(product: Product, kernel: Kernel) -> Counter[str]:
    options = ["--kernel" if kernel.is_file() else "--path", kernel.name, "--size", str(SIZES[kernel.workload])]
    if kernel.workload == "solver":
        options += ["--set", "iterations=10"]  # As in twin-bench.
    table = product.output("breakeven-cli", "inspect", kernel.workload, *options, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(table)))
    assert all(row["sampled"] == "false" for row in rows), f"{kernel} is not counted whole"
    return Counter({column: sum(round(float(row[column])) for row in rows) for column in SECTORS | TURNS})


def profiled(product: Product, kernels: list[Kernel], metrics: dict[str, str]) -> tuple[list[Counter[str]], list[str]]:
    """For each kernel: the GPU's counts, and how its outputs compare with the simulator's."""
    options = ["--clock-control", "none", "--cache-control", "none", "--csv", "--page", "raw", "--print-units", "base"]
    calls = [word for kernel in kernels for word in kernel.for_twin()]
    text = printed("ncu", *options, "--metrics", ",".join(metrics.values()), product.folder / "twin-bench", *calls)
    counts: list[Counter[str]] = []
    for launch in csv.DictReader(line for line in text.splitlines() if line.startswith('"')):
        if launch["Kernel Name"].startswith("stayBusy"):
            counts.append(Counter())
        elif counts:
            counts[-1].update({column: round(float(launch[name].replace(",", ""))) for column, name in metrics.items()})
    # Opening the GPU launches `stayBusy` too.
    return counts[1:], re.findall(r"^outputs (.*)", text, re.MULTILINE)


def sectors(counts: Counter[str]) -> int:
    return counts["load_sectors"] + counts["store_sectors"]


def conflicts(counts: Counter[str]) -> int:
    """The turns beyond the fewest. Merging a thread's loads changes the others."""
    return counts["shared_wavefronts"] - counts["fewest_shared_wavefronts"]


def report_count(what: str, ours: int, theirs: int, allowed: float) -> None:
    report.row(what, f"{ours:,} against {theirs:,}", f"±{allowed:.0%}", abs(ours - theirs) <= allowed * theirs)


def report_outputs(kernel: Kernel, comparison: str) -> None:
    count, differing, farthest = comparison.split()
    unequal = f"{int(differing):,} of {int(count):,} differ, by at most {float(farthest):.1g} of the largest"
    report.row(f"{kernel}, outputs", "equal to the bit" if differing == "0" else unequal)


def counters(product: Product) -> None:
    report.heading("The simulator against Nsight Compute")
    kernels = list(all_kernels(product))
    with ThreadPoolExecutor(8) as pool:
        all_ours = list(pool.map(partial(simulated, product), kernels))
    all_theirs, comparisons = profiled(product, kernels, SECTORS)
    for kernel, ours, theirs, comparison in zip(kernels, all_ours, all_theirs, comparisons, strict=True):
        report_count(f"{kernel}, sectors", sectors(ours), sectors(theirs), 0.02)
        report_outputs(kernel, comparison)

    sharing = [(kernel, ours) for kernel, ours in zip(kernels, all_ours, strict=True) if ours["shared_wavefronts"] > 0]
    all_theirs, _ = profiled(product, [kernel for kernel, _ in sharing], TURNS)
    for (kernel, ours), theirs in zip(sharing, all_theirs, strict=True):
        report_count(f"{kernel}, turns lost to bank conflicts", conflicts(ours), conflicts(theirs), 0)


def source_of(product: Product, kernel: Kernel) -> str:
    if kernel.is_file():
        return Path(kernel.name).read_text()
    return printed(product.folder / "breakeven-cli", "starter", kernel.workload, "--path", kernel.name)


def without_each_barrier(product: Product, folder: Path) -> Iterator[Kernel]:
    for kernel in all_kernels(product):
        if kernel.name in WAITS_FOR_OTHER_BLOCKS:
            continue
        source = source_of(product, kernel)
        for barrier in re.finditer(re.escape(BARRIER), source):
            line = source.count("\n", 0, barrier.start()) + 1
            file = folder / f"{Path(kernel.name).stem.lstrip(':')}-{kernel.workload}-{line}.cu"
            file.write_text(source[: barrier.start()] + ";" + source[barrier.end() :])
            yield Kernel(kernel.workload, str(file))


def verdicts_on(product: Product, kernel: Kernel) -> tuple[bool, str]:
    """Whether compute-sanitizer finds a race, and the simulator's status."""
    summary = printed("compute-sanitizer", "--tool", "racecheck", product.folder / "twin-bench", *kernel.for_twin())
    hazards = re.search(r"RACECHECK SUMMARY: (\d+) hazard", summary)
    assert hazards, summary
    options = ["--gpu", "none", "--format", "csv"]
    table = printed(product.folder / "breakeven-cli", "grade", kernel.workload, kernel.name, *options)
    return hazards[1] != "0", next(csv.DictReader(io.StringIO(table)))["status"]


def races(product: Product) -> None:
    report.heading("Each kernel without the barrier of one line")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(4) as pool:
        kernels = list(without_each_barrier(product, Path(folder)))
        verdicts = pool.map(partial(verdicts_on, product), kernels)
        for kernel, (has_race, status) in zip(kernels, verdicts, strict=True):
            measured = f"compute-sanitizer finds {'a race' if has_race else 'none'}; the simulator says `{status}`"
            # compute-sanitizer looks only at shared memory, so the simulator may find more.
            report.row(str(kernel), measured, "every race that it finds", status == "race" or not has_race)
