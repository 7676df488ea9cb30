"""Run the named benchmarks, or all the quick ones."""

from __future__ import annotations

import importlib
import sys

#: Each is a module here with `run()`.
QUICK = (
    "perft",
    "start",
    "second_visit",
    "board",
    "tap",
    "worker",
    "rating",
    "rooms",
    "watchers",
    "review",
    "puzzles",
    "home",
)
LONG = (
    "endurance",
    "tables",
    "outage",
    "devices",
    "library",
    "pairing",
    "memory",
    "faults",
)


def main() -> None:
    names = sys.argv[1:] or QUICK
    if unknown := set(names).difference(QUICK, LONG):
        sys.exit(f"No benchmark is called {min(unknown)}: choose from {', '.join(QUICK + LONG)}.")
    for name in names:
        print(f"\n{name}", flush=True)
        importlib.import_module(f"tools.bench.{name}").run()


if __name__ == "__main__":
    main()
