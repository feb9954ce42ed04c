"""The same GPU through OpenCL, beside CUDA and beside bare calls."""

import report
from product import Product

# The teaching kernels, at sizes where the kernel is most of the time.
TEACHING = (
    ("vector-add --sizes 2^26", ":simple"),
    ("gemm --sizes 2048", ":uncoalesced,:naive,:tiled"),
    ("dense --sizes 300000", ":simple"),
    ("reduce --sizes 2^26", ":tree"),
    ("solver --sizes 4096", ":simple"),
    ("correlation --sweep epochs --sizes 1000", ":serial,:one-block"),
    ("correlation --sweep epochs --sizes 100", ":per-epoch"),
    ("raytrace --sizes 2048", "gpu-resident"),
)


def compare(product: Product) -> None:
    report.heading("Through OpenCL")

    def beside_cuda(arguments: str, paths: str, target: float) -> None:
        cuda = product.run(f"{arguments} --paths {paths}").medians()
        opencl = product.run(f"{arguments} --paths {paths}", gpu="opencl").medians()
        for (path, n), seconds in cuda.items():
            report.ratio(f"`{arguments.split()[0]}` {n:,}, `{path}`", opencl[path, n], {"CUDA": seconds}, target)

    beside_cuda("vector-add --sizes 2^28", "gpu-resident", 0.95)
    beside_cuda("vector-add --sizes 2^28", "gpu-pipelined", 0.8)
    for n in (1000, 4096):
        ours = product.run(f"gemm --sizes {n} --paths gpu-resident", gpu="opencl").medians()["gpu-resident", n]
        report.ratio(f"`gemm` {n:,}", ours, {"CLBlast": float(product.output("bare-opencl", str(n)))}, 1)
    launch = product.run("launch --sizes 1 --paths :synced --effort thorough", gpu="opencl").medians()
    bare = {"a bare loop": float(product.output("bare-opencl"))}
    report.ratio("One launch and wait", launch["gpu-resident:synced", 1], bare, 0.91)
    for arguments, paths in TEACHING:
        beside_cuda(arguments, paths, 0.7)
