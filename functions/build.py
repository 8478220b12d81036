"""Builds the files that Open WebUI loads from the sources in src/. Run it after editing those.

Open WebUI takes one self-contained file a function, so each gets a copy of the modules it uses.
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
}
_SHARED = "functions.src."


def build(function_id: str) -> str:
    entry = FUNCTIONS[function_id]
    imports: list[str] = []
    bodies: dict[str, str] = {}
    header = _gather(entry, imports, bodies)
    notice = f"# Built from functions/src/{entry}.py by functions/build.py. Edit the sources."
    text = "\n".join([f'"""\n{header}\n"""', notice, *imports, *bodies.values()])
    target = HERE / f"{function_id}.py"
    for step in (["check", "--select=I", "--fix", "--quiet"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--stdin-filename", str(target)]
        text = subprocess.run(
            command, input=text, capture_output=True, encoding="utf-8", check=True
        ).stdout
    return text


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


if __name__ == "__main__":
    for name in FUNCTIONS:
        (HERE / f"{name}.py").write_text(build(name), encoding="utf-8")
