"""Checks from the #include lines that src/ has no cycles: layering.py SRC

A file may include from its own layer and from earlier ones.
"""

import re
import sys
from pathlib import Path

LAYERS = [
    "support",
    "code",
    "backend",
    "core/base",
    "core/diagnostics",
    "core/devices",
    "core/ipc",
    "core/streams",
    "core/memory",
    "core/kernels",
    "core/checker",
    "core/launch",
    "core/graphs",
    "core/dispatch",
    "api",
]
# Only discovery names a driver's backend. The rest of core sees the interface alone.
DISCOVERY = "core/devices/survey.cpp"


def rank(path):
    return next((n for n, layer in enumerate(LAYERS) if path.startswith(layer + "/")), None)


def problem(path, included):
    if (rank(included) or 0) > rank(path):
        return "which is in a higher layer"
    driver = re.match(r"backend/\w+/", included)
    if driver and not path.startswith(driver[0]) and path != DISCOVERY:
        return "which is private to a backend"
    return None


def problems(root):
    for top in sorted({layer.split("/")[0] for layer in LAYERS}):
        files = sorted(f for f in (root / top).rglob("*") if f.suffix in (".h", ".cpp"))
        if not files:
            yield f"{top} has no sources"
        for file in files:
            path = file.relative_to(root).as_posix()
            if rank(path) is None:
                yield f"{path} is in no layer"
                continue
            for included in re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE):
                if ".." in included:
                    yield f"{path} includes {included} by a relative path"
                elif why := problem(path, included):
                    yield f"{path} includes {included}, {why}"


sys.exit("\n".join(problems(Path(sys.argv[1]))) or 0)
