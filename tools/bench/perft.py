"""`shashki perft` against py-draughts, which is installed in an environment of its own."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from pathlib import Path

from tools.bench.rig import show
from tools.site import CACHE

_PEER, _DEPTH, _RUNS = "py-draughts==1.10.1", 8, 3
# Leaves are counted without being played, as ours are. Its clock starts after its imports.
_PEER_PERFT = f"""
import time
from draughts import RussianBoard

def count(board, depth):
    moves = list(board.legal_moves)
    if depth == 1:
        return len(moves)
    leaves = 0
    for move in moves:
        board.push(move)
        leaves += count(board, depth - 1)
        board.pop()
    return leaves

began = time.perf_counter()
print(count(RussianBoard(), {_DEPTH}), time.perf_counter() - began)
"""


def _peer_python() -> Path:
    folder = CACHE / "py-draughts-env"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", _PEER], check=True)
    return python


def _output(*command: str | Path) -> list[str]:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def run() -> None:
    peer, ours, theirs = _peer_python(), [], []
    for _ in range(_RUNS):
        began = time.perf_counter()
        (leaves,) = _output(sys.executable, "-m", "shashki", "perft", str(_DEPTH))
        ours.append(time.perf_counter() - began)
        peer_leaves, seconds = _output(peer, "-c", _PEER_PERFT)
        theirs.append(float(seconds))
    show(f"shashki perft {_DEPTH}, start-up included", f"{min(ours):.2f} s, {leaves} leaves")
    show(_PEER, f"{min(theirs):.2f} s, {peer_leaves} leaves")
    show("ratio", f"{min(theirs) / min(ours):.1f}x")
