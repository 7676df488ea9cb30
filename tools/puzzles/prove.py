"""Prove every puzzle again, at five times the effort: `python -m tools.puzzles.prove`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from tools.puzzles.collection import FILE, Collection, replay
from tools.puzzles.judge import Judge
from tools.puzzles.standard import PROOF, REPROOF_NODES, ends_when_plain, first_flaw


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=REPROOF_NODES, help="for each position")
    parser.add_argument("--first", type=int, default=0, help="skip so many, to carry a run on")
    parser.add_argument("--drop", action="store_true", help="remove those that fail")
    parser.add_argument("--file", type=Path, default=FILE)
    options = parser.parse_args()
    collection, upholds = Collection(options.file), Judge().at(options.nodes)
    entries, failed = collection.entries[options.first :], []
    for entry in tqdm(entries, mininterval=10):
        position, line = replay(entry)
        flaw = first_flaw(position, line, PROOF, upholds)
        if flaw is not None or not ends_when_plain(position, line):
            failed.append(entry)
            where = "its end" if flaw is None else line[flaw]
            tqdm.write(f"{entry['id']} {entry['fen']} fails at {where}")
    print(f"{len(entries) - len(failed)} of {len(entries)} hold at {options.nodes:,} nodes.")
    if options.drop:
        collection.entries = [entry for entry in collection.entries if entry not in failed]
        collection.save()
    sys.exit(bool(failed) and not options.drop)


if __name__ == "__main__":
    main()
