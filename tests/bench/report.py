"""Prints results as rows of a Markdown table."""


def duration(seconds: float) -> str:
    for unit, scale in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= scale * 0.9995:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def heading(title: str) -> None:
    print(f"\n| {title} | Measured | Target | Met |\n|---|---|---|---|", flush=True)


def row(what: str, measured: str, target: str = "", met: bool | None = None) -> None:
    print(f"| {what} | {measured} | {target} | {'' if met is None else 'yes' if met else 'NO'} |", flush=True)


def ratio(what: str, ours: float, peers: dict[str, float], target: float | None = None) -> None:
    """Sets our time against the fastest of the peers."""
    if not peers:
        row(what, f"{duration(ours)}; no peer is installed")
        return
    name, theirs = min(peers.items(), key=lambda peer: peer[1])
    measured = f"{duration(ours)} against {duration(theirs)} ({name}): {theirs / ours:.2f}×"
    row(what, measured, "" if target is None else f"{target:g}×", None if target is None else theirs / ours >= target)
