"""bench.py BIN [PART...]: times Breakeven beside its peers, in one run on one machine."""

import sys
from collections.abc import Callable
from pathlib import Path

import answers
import busy
import code_view
import commands
import cpu_paths
import fidelity
import gpu_paths
import model
import opencl
import patterns
import report
import shapes
import windows
import workloads
from product import Product


def window(product: Product) -> None:
    report.heading("The window")
    print(product.output("window-bench"), end="", flush=True)


def corners(product: Product) -> None:
    report.heading("The longest that the window is blocked")
    print(product.output("corners-bench"), end="", flush=True)


PARTS: dict[str, Callable[[Product], None]] = {
    "cpu": cpu_paths.compare,
    "shapes": shapes.compare,
    "gpu": gpu_paths.compare,
    "streaming": gpu_paths.streaming,
    "workloads": workloads.compare,
    "patterns": patterns.compare,
    "own": gpu_paths.own_kernel,
    "opencl": opencl.compare,
    "commands": commands.compare,
    "model": model.compare,
    "speed": answers.speed,
    "steady": busy.steady,
    "busy": busy.disturbed,
    "slow-core": busy.one_slow_core,
    "trust": answers.trust,
    "window": window,
    "corners": corners,
    "code": code_view.compare,
    "counters": fidelity.counters,
    "races": fidelity.races,
    "windows": windows.compare,
}
WITHOUT_GPU = (
    "cpu",
    "shapes",
    "patterns",
    "steady",
    "busy",
    "slow-core",
    "commands",
    "window",
    "corners",
    "code",
    "windows",
)


def main() -> None:
    product = Product(Path(sys.argv[1]))
    if unknown := set(sys.argv[2:]) - set(PARTS):
        sys.exit(f"unknown part {', '.join(unknown)}; choose from {', '.join(PARTS)}")
    print(product.output("breakeven-cli", "devices"), end="")
    has_gpu = product.has_gpu()
    for name in sys.argv[2:] or PARTS:
        if has_gpu or name in WITHOUT_GPU:
            PARTS[name](product)
        else:
            print(f"\n{name}: skipped, since there is no GPU")


if __name__ == "__main__":
    main()
