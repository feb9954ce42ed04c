"""The what-if model against a live H100 or H200, at settings drawn afresh for each run."""

import csv
import json
import math
import os
import random
import re
import subprocess
from collections.abc import Callable, Iterator
from typing import Any

import report
from product import Product

Settings = dict[str, int | str]
Draw = Callable[[random.Random], int | str]

DRAWS_PER_WORKLOAD = 90
MOST_BYTES = 1 << 29
ROUTES = ["gpu-resident", "gpu-copies", "gpu-allocating", "gpu-pinned", "gpu-pipelined", "gpu-unsynced"]


def between(first: int, last: int) -> Draw:
    return lambda dice: round(math.exp(dice.uniform(math.log(first), math.log(last))))


def one_of(*choices: str) -> Draw:
    return lambda dice: dice.choice(choices)


PRECISION = {"precision": one_of("f32", "f64")}
SHAPE = {"block": between(1, 1024), "grid": between(1, 100_000)}
COMMON = {
    "threads": between(1, 16),
    "vram-budget": between(1 << 22, 1 << 28),
    "over-budget": one_of("spill", "stream"),
}
PARAMETERS: dict[str, dict[str, Draw]] = {
    "launch": {"size": between(1, 10_000)},
    "transfer": {"size": between(1, 1 << 28), "direction": one_of("upload", "download")},
    "vector-add": {"size": between(1, 1 << 25), "repeats": between(1, 200), "intensity": between(1, 4096)}
    | (PRECISION | SHAPE | COMMON),
    "dense": {"size": between(1, 1 << 17), "inputs": between(1, 8192), "outputs": between(1, 8192)}
    | (PRECISION | COMMON),
    "gemm": {"size": between(1, 4096), "m": between(1, 30_000), "k": between(1, 30_000)} | PRECISION | COMMON,
    "correlation": {"size": between(1, 1 << 21), "pattern": between(1, 4000), "epochs": between(1, 3000)} | COMMON,
    "solver": {"size": between(1, 3000), "iterations": between(1, 1000), "check-every": between(1, 1000)} | COMMON,
    "raytrace": {"size": between(1, 2048)} | SHAPE | COMMON,
    "reduce": {"size": between(1, 1 << 26)} | PRECISION | COMMON,
}


class Server:
    """One `breakeven-cli serve`, so that CUDA starts only once."""

    def __init__(self, product: Product) -> None:
        command = [str(product.folder / "breakeven-cli"), "serve"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def points(self, workload: str, paths: list[str], settings: Settings, gpu: str) -> dict[str, dict[str, Any]]:
        assert self.process.stdin is not None and self.process.stdout is not None
        size = settings["size"]
        sizes = {"first": size, "last": size, "listed": [size]}
        request = {"workload": workload, "swept": "size", "sizes": sizes, "paths": paths, "settings": settings}
        order = {"job": 1, "fresh": True, "request": request | {"effort": "quick", "gpu": gpu}}
        print(json.dumps(order), file=self.process.stdin, flush=True)
        points = []
        for line in self.process.stdout:
            reply = json.loads(line) if line.strip() else {}
            points += reply.get("run", {}).get("points", [])
            points += [reply["point"]] if "point" in reply else []
            if reply.get("progress", {}).get("finished"):
                break
        return {point["path"]: point for point in points if point["status"] == "ok"}


def cases(product: Product, dice: random.Random) -> Iterator[tuple[str, list[str], Settings]]:
    """Each has a size, one or two other parameters, and the resident path of each kernel beside two other routes."""
    for workload, parameters in PARAMETERS.items():
        paths = re.findall(r"^. (gpu-\S+)", product.output("breakeven-cli", "list", workload), re.MULTILINE)
        resident = [path for path in paths if path.startswith("gpu-resident")]
        others = [path for path in ROUTES[1:] if path in paths]
        names = sorted(set(parameters) - {"size", "over-budget"})
        for _ in range(DRAWS_PER_WORKLOAD if len(names) > 1 else 12):
            changed = dice.sample(names, min(len(names), dice.choice((1, 2, 2))))
            changed += ["over-budget"] if "vram-budget" in changed else []
            settings = {name: parameters[name](dice) for name in ["size", *changed]}
            yield workload, resident + dice.sample(others, min(len(others), 2)), settings


def compare(product: Product) -> None:
    """BREAKEVEN_SEED repeats a draw. BREAKEVEN_TIMES names a CSV file for the measured times."""
    seed = int(os.environ.get("BREAKEVEN_SEED", random.randrange(10_000)))
    card = re.search(r"^gpu .*(H[12]00)", product.output("breakeven-cli", "devices"), re.MULTILINE)
    if card is None:
        print("\nmodel: skipped, since only an H100 or an H200 has a preset to check")
        return
    report.heading(f"The model against an {card[1]}, seed {seed}")
    server = Server(product)
    rows = []
    misses: dict[str, list[tuple[float, str]]] = {workload: [] for workload in PARAMETERS}
    for workload, paths, settings in cases(product, random.Random(seed)):
        modelled = server.points(workload, paths, settings, f"{card[1].lower()}-model")
        quick = [
            path
            for path, point in modelled.items()
            if point["timing"]["median_s"] < 0.02 and point["work"]["footprint_bytes"] < MOST_BYTES
        ]
        written = " ".join(f"{name}={value}" for name, value in settings.items())
        for path, point in server.points(workload, quick, settings, "live").items():
            seconds = point["timing"]["median_s"]
            # A busy moment can only have made it longer, so such a miss is measured once more.
            if seconds > 2 * modelled[path]["timing"]["median_s"]:
                seconds = min(seconds, server.points(workload, [path], settings, "live")[path]["timing"]["median_s"])
            ratio = seconds / modelled[path]["timing"]["median_s"]
            rows.append([workload, path, written, f"{seconds:.3g}"])
            misses[workload].append((max(ratio, 1 / ratio), f"`{path}` at {written}"))
    for workload, found in misses.items():
        over = sum(miss > 2 for miss, _ in found)
        worst, where = max(found)
        measured = f"{over} of {len(found)} miss by over 2×; the worst, {worst:.2f}×, is {where}"
        report.row(f"`{workload}`", measured, "none", over == 0)
    if file := os.environ.get("BREAKEVEN_TIMES"):
        with open(file, "w", newline="") as out:
            csv.writer(out, lineterminator="\n").writerows([["workload", "path", "settings", "seconds"], *rows])
