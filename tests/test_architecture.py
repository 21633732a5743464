"""Data flows one way: model → tables → charts → exports → views → lessons → session → pages."""

import ast
import sys
from pathlib import Path

import pytest

from explorer.model import PENALTIES

PACKAGE = Path(__file__).parents[1] / "explorer"
BASE = {"caching", "errors", "progress", "notation", "web_files", "model", "numpy"}
MAY_IMPORT = {
    "model": {"caching", "errors", "progress", "numpy"},
    "tables": BASE | {"settings", "pandas", "pyarrow", "chardet", "python_calamine", "pyreadstat"},
    "memory": BASE | {"tables"},
    "charts": BASE | {"settings", "tables"},
    "export": BASE | {"settings", "tables", "charts"},
    "views": BASE | {"settings", "tables", "charts", "export"},
    "lessons": BASE | {"settings", "tables", "charts", "views"},
    "session": BASE | {"settings", "tables", "charts", "views", "lessons", "memory", "msgspec"},
    "ui": BASE
    | {"settings", "tables", "charts", "views", "lessons", "export", "memory", "session"}
    | {"msgspec", "starlette", "streamlit"},
}


def imported(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            names = [alias.name for alias in node.names] if node.module == "explorer" else [node.module]
        for name in names:
            yield name.removeprefix("explorer.").split(".")[0]


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_from_those_before_it(layer):
    used = {name for file in (PACKAGE / layer).rglob("*.py") for name in imported(file)}
    assert used - sys.stdlib_module_names - {layer} <= MAY_IMPORT[layer]


def test_nothing_branches_on_the_name_or_the_class_of_a_penalty():
    names = {repr(name) for name in PENALTIES} | {kind.__name__ for kind in PENALTIES.values()}
    found = []
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            is_instance = isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance"
            if is_instance or isinstance(node, ast.Compare | ast.MatchValue | ast.MatchClass):
                parts = {ast.unparse(part) for part in ast.walk(node) if isinstance(part, ast.Constant | ast.Name)}
                found += [f"{file.name}:{node.lineno}"] * bool(parts & names)
    assert found == []
