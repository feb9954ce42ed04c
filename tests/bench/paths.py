"""Each path against the best peer doing the same work."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import peers
import report
from product import Product

# Arguments, size, operation, shapes, type, how many arrays split by rows, targets for pipelined and resident.
Case = tuple[str, int, peers.Operation, Sequence[tuple[int, ...]], str, int, float | None, float | None]


def cpu(product: Product) -> None:
    report.heading("CPU paths")
    sizes = [*(2**power for power in range(8, 29, 2)), 2**17, 2**19, 77_777, 3_000_017]
    ours = product.run(
        f"vector-add --sizes {','.join(map(str, sizes))} --paths cpu-single,cpu-parallel --effort thorough"
    ).medians()
    for n in sorted(sizes):
        report.ratio(
            f"`vector-add` {n:,}",
            ours["cpu-parallel", n],
            peers.on_cpu(peers.add, [peers.random((n,)), peers.random((n,))]),
            1,
        )
    worst = max(ours["cpu-parallel", n] / ours["cpu-single", n] for n in sizes)
    report.row("`vector-add`, all cores over one core, worst size", f"{worst:.2f}", "1.10", worst <= 1.1)

    for precision, dtype, sizes in (
        ("f32", "float32", [256, 512, 700, 1024, 2048, 3001, 4096]),
        ("f64", "float64", [256, 1024, 4096]),
    ):
        listed = ",".join(map(str, sizes))
        ours = product.run(
            f"gemm --sizes {listed} --set precision={precision} --paths cpu-parallel --effort thorough"
        ).medians()
        for n in sizes:
            theirs = peers.on_cpu(peers.product, [peers.random((n, n), dtype)] * 2)
            numpy = theirs.pop("NumPy") if len(theirs) > 1 else theirs["NumPy"]
            report.ratio(
                f"`gemm` {precision} {n} (NumPy {report.duration(numpy)})", ours["cpu-parallel", n], theirs, 0.9
            )

    ours = product.run("dense --sizes 1,50000 --paths cpu-single,cpu-parallel --effort thorough").medians()
    for path, batch, target in (("cpu-single", 1, 4), ("cpu-parallel", 50_000, None)):
        layer = [peers.random((batch, 100)), peers.random((100, 30)), peers.random((30,))]
        report.ratio(f"`dense` batch {batch:,}, `{path}`", ours[path, batch], peers.on_cpu(peers.dense, layer), target)


def gpu(product: Product) -> None:
    report.heading("GPU paths")
    square = [
        (4096, "float32", 2.5, 0.98),
        (4096, "float64", 2.5, 0.98),
        (3001, "float32", None, None),
        (8192, "float32", None, 0.98),
    ]
    cases: list[Case] = [
        *((f"vector-add --sizes {n}", n, peers.add, [(n,), (n,)], "float32", 2, piped, kept)
          for n, piped, kept in ((2**24, 2.5, None), (50_000_017, None, None), (2**28, 4.5, 0.98))),
        *((f"gemm --sizes {n} --set precision=f{dtype[-2:]}", n, peers.product, [(n, n)] * 2, dtype, 1, piped, kept)
          for n, dtype, piped, kept in square),
        *((f"dense --sizes {n}", n, peers.dense, [(n, 100), (100, 30), (30,)], "float32", 1, piped, kept)
          for n, piped, kept in ((1, 3, 2.3), (300_007, None, None))),
    ]  # fmt: skip
    for arguments, n, operation, shapes, dtype, split, piped, kept in cases:
        run = product.run(f"{arguments} --paths cpu-parallel,gpu-resident,gpu-pipelined --effort thorough")
        ours, points = run.medians(), run.points()
        arrays = [peers.random(shape, dtype) for shape in shapes]
        name = f"`{arguments.split()[0]}` f{dtype[-2:]} {n:,}"
        work, seconds = points["gpu-resident", n]["work"], ours["gpu-resident", n]
        rate = f"{work['operations'] / seconds / 1e12:.3g} TFLOP/s, {work['traffic_bytes'] / seconds / 1e9:,.0f} GB/s"
        report.ratio(f"{name}, resident ({rate})", seconds, peers.resident(operation, arrays), kept)
        how = f"{points['gpu-pipelined', n]['kernel']}; the CPU takes {report.duration(ours['cpu-parallel', n])}"
        report.ratio(
            f"{name}, pipelined ({how})", ours["gpu-pipelined", n], peers.host_to_host(operation, arrays), piped
        )
        if n > 1 and piped:
            report.ratio(
                f"{name}, pipelined",
                ours["gpu-pipelined", n],
                peers.pinned_streams(operation, arrays[:split], arrays[split:]),
            )

    for workload in ("vector-add", "gemm", "dense"):
        ours = product.run(f"{workload} --paths gpu-copies,gpu-pipelined").medians()
        worst, n = max(
            (ours["gpu-pipelined", n] / seconds, n) for (path, n), seconds in ours.items() if path == "gpu-copies"
        )
        report.row(f"`{workload}`, pipelined over copies, worst size", f"{worst:.2f} at {n:,}", "1.05", worst <= 1.05)

    ours = product.run("launch --sizes 1 --paths :synced --effort thorough").medians()
    bare = float(product.output("bare-launch"))
    report.ratio("One launch and wait", ours["gpu-resident:synced", 1], {"a bare loop": bare}, 0.95)


def streaming(product: Product) -> None:
    report.heading("Data four times a 1 GiB budget")
    for workload, n, target in (("gemm", 18_944, 0.7), ("vector-add", 2**29, None)):
        arguments = f"{workload} --sizes {n} --paths gpu-resident"
        fitting = {"with no budget": product.run(arguments).medians()["gpu-resident", n]}
        for policy in ("stream", "spill") if workload == "vector-add" else ("stream",):
            ours = product.run(f"{arguments} --set vram-budget=1GiB --set over-budget={policy}").medians()
            report.ratio(f"`{workload}` {n:,}, {policy}", ours["gpu-resident", n], fitting, target)


def own_kernel(product: Product) -> None:
    report.heading("A starter kernel through NVRTC")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "mine.cu"
        for workload, n in (("vector-add", 50_000_017), ("vector-add", 100_003), ("gemm", 1500)):
            file.write_text(product.output("breakeven-cli", "starter", workload))
            ours = product.run(f"{workload} --sizes {n} --paths :own --kernel {file} --effort thorough").medians()
            built_in = {"built in by nvcc": float(product.output("bare-launch", workload, str(n)))}
            report.ratio(f"`{workload}` {n:,}", ours["gpu-resident:own", n], built_in, 0.95)
