"""Correlation, the solver, the ray tracer, the sum and the copy, each beside its peer or its ceiling."""

from typing import Any

import peers
import report
from product import Product


def correlation(product: Product) -> None:
    def arrays(length: int, dtype: str) -> list[Any]:
        return [(peers.random((n,)) * 1000 + 1).astype("int32").astype(dtype) for n in (length, 200)]

    def best(library: Any, signal: Any, pattern: Any) -> Any:
        return library.correlate(signal, pattern, "valid").max()

    def ours(epochs: int, paths: str) -> dict[str, float]:
        run = product.run(f"correlation --sizes 1000 --set epochs={epochs} --paths {paths}")
        return {path: seconds for (path, _), seconds in run.medians().items()}

    million = ours(10**6, "cpu-parallel,gpu-resident")
    cured = million["gpu-resident"]
    measured = f"{report.duration(cured)}; all CPU cores take {report.duration(million['cpu-parallel'])}"
    report.row("`correlation`, a million epochs", measured, "20 ms", cured <= 0.02)
    few = ours(10_000, "cpu-single,gpu-resident:serial")
    report.ratio("The same", cured, {"`:serial`, 100 times its 10,000 epochs": few["gpu-resident:serial"] * 100}, 1000)

    generator = peers.numpy.random.default_rng(1)
    theirs = {}
    for dtype in ("int32", "float64"):
        signal, pattern = arrays(1000, dtype)
        theirs[f"NumPy, {dtype}"] = peers.median_time(
            lambda signal=signal, pattern=pattern: (best(peers.numpy, signal, pattern), generator.shuffle(pattern))  # type: ignore[misc]
        )
    report.ratio("`correlation`, an epoch on one core", few["cpu-single"] / 10_000, theirs, 5)

    once = product.run("correlation --sizes 1000,100000 --paths gpu-resident").medians()
    for length in (1000, 100_000):
        theirs = {}
        for dtype in ("int32", "float64") if peers.cupy else ():
            theirs |= peers.resident_in_cupy(best, arrays(length, dtype))
        report.ratio(f"`correlation`, one epoch of {length:,}", once["gpu-resident", length], theirs, 2)


def compare(product: Product) -> None:
    report.heading("The other workloads")
    correlation(product)
    bandwidth = product.run("vector-add --sizes 2^28 --paths gpu-resident").rate("gpu-resident", 2**28)

    def share(what: str, rate: float, target: float) -> None:
        measured = f"{rate / 1e9:,.0f} GB/s: {rate / bandwidth:.0%} of `vector-add`'s"
        report.row(what, measured, f"{target:.0%}", rate >= target * bandwidth)

    run = product.run("solver --sizes 1000,5003,8192 --paths gpu-resident")
    for n in (1000, 5003, 8192):
        if n > 1000:
            share(f"`solver` {n:,}", run.rate("gpu-resident", n), 0.8)
        theirs = peers.resident_in_torch(peers.jacobi, [peers.random((n, n))])
        report.ratio(f"`solver` {n:,}, 100 steps", run.medians()["gpu-resident", n], theirs, 2)

    run = product.run("reduce --sizes 2^28 --paths cpu-parallel,gpu-resident")
    values = [peers.random((2**28,))]
    share("`reduce` 2²⁸", run.rate("gpu-resident", 2**28), 0.9)
    for path, peer in (("gpu-resident", peers.resident), ("cpu-parallel", peers.on_cpu)):
        report.ratio(f"`reduce` 2²⁸, `{path}`", run.medians()[path, 2**28], peer(lambda _, x: x.sum(), values))

    for bounces, target in (("none", 1e9), ("4", None)):
        ours = product.run(
            f"raytrace --sizes 2048 --set bounces={bounces} --paths cpu-parallel,gpu-resident,:scattered"
        )
        rates = {path: 2048**2 / seconds for (path, _), seconds in ours.medians().items()}
        measured = ", ".join(f"`{path}` {rate / 1e6:,.0f}M" for path, rate in rates.items())
        met = rates["gpu-resident"] >= target if target else None
        report.row(
            f"`raytrace` 2048², bounces={bounces}: primary rays a second", measured, "1,000M" if target else "", met
        )

    ours = product.run("transfer --sizes 256Mi")
    for path, pinned in (("gpu-copies", False), ("gpu-pinned", True)):
        report.ratio(f"`transfer` 256 MiB up, `{path}`", ours.medians()[path, 2**28], peers.upload(2**28, pinned))
