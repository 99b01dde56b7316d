# RUN: %chip_opt --list | %python "%s"
"""Fails if a registered pass is in no test's -passes option."""

import pathlib
import re
import sys

tested = set()
for path in pathlib.Path(__file__).parent.rglob("*"):
    if path.suffix in (".ll", ".py"):
        for passes in re.findall(r"RUN.* -passes=(\S+)", path.read_text()):
            tested.update(re.findall(r"chip-[\w-]+", passes))

registered = set(sys.stdin.read().split())
if not registered:
    sys.exit("chip-opt lists no passes")
if untested := sorted(registered - tested):
    sys.exit("These passes have no lit test: " + ", ".join(untested))
