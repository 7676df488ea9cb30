"""An import-linter contract: no module imports itself through others, even inside a function.

The built-in `acyclic_siblings` compares whole packages, and `web.ui` and `web.board` each use
modules of the other.
"""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


class NoCircles(Contract):
    def check(
        self,
        graph: ImportGraph,
        verbose: bool,  # noqa: ARG002
        **_options: object,
    ) -> ContractCheck:
        imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"circle": error.args[1][::-1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check: ContractCheck) -> None:
        output.print_error(" -> ".join(check.metadata["circle"]))
