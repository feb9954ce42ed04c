"""The CPU's paths against the best peer doing the same work."""

import statistics
from collections.abc import Callable, Sequence

import peers
import report
from product import Product

PASSES = 3
Shapes = Callable[[int], Sequence[tuple[int, ...]]]


def compare(product: Product) -> None:
    report.heading("CPU paths")

    def rows(
        arguments: str,
        sizes: list[int],
        operation: peers.Operation,
        shapes: Shapes,
        target: float | None,
        path: str = "cpu-parallel",
    ) -> None:
        """Ours and the peers take turns, since a machine's pace drifts. Each time is the median of its passes."""
        dtype = "float64" if "f64" in arguments else "float32"
        arrays = {n: [peers.random(shape, dtype) for shape in shapes(n)] for n in sizes}
        ours, theirs = [], []
        for _ in range(PASSES):
            listed = ",".join(map(str, sizes))
            ours.append(product.run(f"{arguments} --sizes {listed} --paths {path} --effort thorough").medians())
            theirs.append({n: peers.on_cpu(operation, arrays[n]) for n in sizes})
        for n in sizes:
            report.ratio(
                f"`{arguments.split()[0]}` f{dtype[-2:]} {n:,}" + ("" if path == "cpu-parallel" else f", `{path}`"),
                statistics.median(times[path, n] for times in ours),
                {peer: statistics.median(times[n][peer] for times in theirs) for peer in theirs[0][n]},
                target,
            )

    sizes = sorted([*(2**power for power in range(8, 29, 2)), 2**17, 2**19, 77_777, 3_000_017])
    rows("vector-add", sizes, peers.add, lambda n: [(n,), (n,)], 1)
    both = product.run(
        f"vector-add --sizes {','.join(map(str, sizes))} --paths cpu-single,cpu-parallel --effort thorough"
    ).medians()
    worst = max(both["cpu-parallel", n] / both["cpu-single", n] for n in sizes)
    report.row("`vector-add`, all cores over one core, worst size", f"{worst:.2f}", "1.10", worst <= 1.1)

    rows("gemm", [256, 512, 700, 1024, 2048, 3001, 4096], peers.product, lambda n: [(n, n)] * 2, 0.9)
    rows("gemm --set precision=f64", [256, 1024, 4096], peers.product, lambda n: [(n, n)] * 2, 0.9)
    for batch, target, path in ((1, 4, "cpu-single"), (50_000, None, "cpu-parallel")):
        rows("dense", [batch], peers.dense, lambda n: [(n, 100), (100, 30), (30,)], target, path)
    rows("solver", [50, 300, 1000], peers.jacobi, lambda n: [(n, n)], 2)
