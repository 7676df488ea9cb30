"""PyPI's `nostr-relay`, with its own defaults but for the address and the folder of its data.

python3 -m tools.rooms.second_relay FOLDER 127.0.0.1 7777
"""

from __future__ import annotations

import json
import os
import sys
from importlib.resources import files
from pathlib import Path

import yaml


def main(folder: str, host: str, port: str) -> None:
    config = yaml.safe_load((files("nostr_relay") / "config.yaml").read_text())
    config["gunicorn"] = {"host": host, "port": int(port)}
    os.chdir(folder)
    Path("config.yaml").write_text(json.dumps(config))
    serve = (
        "from nostr_relay.cli import main; main()",
        "-c",
        "config.yaml",
        "serve",
        "--use-uvicorn",
    )
    os.execv(sys.executable, [sys.executable, "-c", *serve])


if __name__ == "__main__":
    main(*sys.argv[1:])
