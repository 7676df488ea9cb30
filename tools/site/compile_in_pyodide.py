"""Runs inside Pyodide, whose bytecode differs from that of the Python that builds the site.

Compiles every source under /job/app in place. If /job/imports.txt names modules, it also imports
them and writes the bytecode of all the standard library that is then loaded to /job/stdlib,
with that of the sources under /job/added.
"""

import importlib
import importlib.util
import marshal
import sys
import zipimport
from pathlib import Path
from typing import Any

JOB = Path("/job")
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)
#: asyncio imports these if they are there, and has no use for them in a browser.
OPTIONAL = ("ssl", "_ssl")


def without_signatures(source: str) -> Any:
    """Each function's annotations cost a code object. They stay where a decorator may read them."""
    import ast  # Not at the top, where it would count among the modules that the app needs.

    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not node.decorator_list:
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
    return tree


def save(source: Any, name: str, target: Path) -> None:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code))


def compile_stdlib(imports: list[str]) -> None:
    for name in imports:
        importlib.import_module(name)
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        wanted = spec and spec.name not in OPTIONAL
        if spec and wanted and isinstance(loader := spec.loader, zipimport.zipimporter):
            name = spec.origin.removeprefix(loader.archive + "/")
            save(loader.get_data(spec.origin).decode(), name, JOB / "stdlib" / f"{name}c")
    for path in (JOB / "added").rglob("*.py"):
        name = str(path.relative_to(JOB / "added"))
        save(path.read_text("utf-8"), name, JOB / "stdlib" / f"{name}c")


if (JOB / "imports.txt").exists():
    compile_stdlib((JOB / "imports.txt").read_text().split())
for path in (JOB / "app").rglob("*.py"):
    tree = without_signatures(path.read_text("utf-8"))
    save(tree, str(path.relative_to(JOB / "app")), path.with_suffix(".pyc"))
