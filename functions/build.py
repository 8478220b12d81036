"""Builds the files that Open WebUI loads from the sources in src/. Run it after editing those.

Open WebUI takes one self-contained file a function, so each gets a copy of the modules it uses.
Run it also after changing a verb of the service, from which ../tools/ is built, or the `plugin`
policy of a chat command, from which src/policies.py is.
"""

import ast
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
FUNCTIONS = {
    "oogway": "pipe",
    "oogway_memory": "filter",
    "oogway_reference": "switch",
    "oogway_events": "listener",
    "oogway_review": "action",
    "oogway_guard": "guard",
}
TOOLS = {"oogway_tools": "toolkit"}
POLICIES = HERE / "src" / "policies.py"
_SHARED = "functions.src."


def build(function_id: str) -> str:
    entry = (FUNCTIONS | TOOLS)[function_id]
    imports: list[str] = []
    bodies: dict[str, str] = {}
    header = _gather(entry, imports, bodies)
    if function_id in TOOLS:
        imports.append("from typing import Literal")
        bodies["verbs"] = _declared("tools")
    notice = f"# Built from functions/src/{entry}.py by functions/build.py. Edit the sources."
    text = "\n".join([f'"""\n{header}\n"""', notice, *imports, *bodies.values()])
    return _formatted(text, _path(function_id))


def build_policies() -> str:
    return _formatted(_declared("policies"), POLICIES)


def _formatted(text: str, target: Path) -> str:
    for step in (["check", "--select=I", "--fix", "--quiet"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--stdin-filename", str(target)]
        text = subprocess.run(
            command, input=text, capture_output=True, encoding="utf-8", check=True
        ).stdout
    return text


def _path(function_id: str) -> Path:
    return (HERE.parent / "tools" if function_id in TOOLS else HERE) / f"{function_id}.py"


def _gather(module: str, imports: list[str], bodies: dict[str, str]) -> str:
    """Add a module's imports and code, after those of the modules it uses. Returns its doc."""
    source = (HERE / "src" / f"{module}.py").read_text(encoding="utf-8")
    tree = ast.parse(source)
    start = tree.body[0].end_lineno
    for node in tree.body:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        start = node.end_lineno
        name = getattr(node, "module", "")
        if name.startswith(_SHARED):
            _gather(name.removeprefix(_SHARED), imports, bodies)
        else:
            imports.append(ast.unparse(node))
    bodies.setdefault(module, "\n".join(source.splitlines()[start:]))
    return ast.get_docstring(tree) or ""


def _declared(what: str) -> str:
    # In a process of its own, since here the file oogway.py hides the package of that name.
    command = [sys.executable, "-m", "functions.declarations", what]
    return subprocess.check_output(command, cwd=HERE.parent, encoding="utf-8")


if __name__ == "__main__":
    POLICIES.write_text(build_policies(), encoding="utf-8")
    for name in FUNCTIONS | TOOLS:
        _path(name).write_text(build(name), encoding="utf-8")
