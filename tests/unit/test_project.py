"""What the repository says about itself stays true."""

import ast
import re
import sys

import pytest
import typer.main

from functions import build
from oogway.cli.main import app
from oogway.launch import plugin
from oogway.launch.settings import Settings
from oogway.service.app import create_app
from oogway.service.verbs.catalogue import VERBS
from tests.support.tools import ROOT


def doc(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("function_id", [*plugin.FUNCTIONS, plugin.TOOLS])
def test_a_function_is_built_from_its_sources_and_stands_alone(function_id):
    source = plugin.source_of(function_id)
    assert source == build.build(function_id), "run: .venv/bin/python functions/build.py"
    assert source.startswith('"""\n')
    # Open WebUI rewrites these phrases wherever they stand.
    assert not re.search("from (utils|apps|main|config)", source)
    nodes = list(ast.walk(ast.parse(source)))
    imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    imported += [n.name for node in nodes if isinstance(node, ast.Import) for n in node.names]
    allowed = {*sys.stdlib_module_names, "httpx", "pydantic", "fastapi", "open_webui"}
    assert {name.partition(".")[0] for name in imported} <= allowed
    defined = [node.name for node in ast.parse(source).body if hasattr(node, "name")]
    # The modules share one namespace, so a constant too would silently replace another.
    settings = {ast.unparse(n) for n in ast.parse(source).body if isinstance(n, ast.Assign)}
    defined += [line.partition(" = ")[0] for line in settings]
    assert [name for name in defined if defined.count(name) > 1] == []


def commands(group, prefix):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def test_every_command_option_and_setting_is_documented():
    text = doc("commands.md")
    for name, command in commands(typer.main.get_command(app), "oogway"):
        (row,) = re.findall(rf"^\| `{name}\b.*", text, re.MULTILINE)
        options = {o for param in command.params for o in param.opts if o.startswith("--")}
        assert [option for option in options if option not in row] == [], name
    assert [name for name in Settings.model_fields if f"OOGWAY_{name.upper()}" not in text] == []


def test_every_route_is_documented():
    for path, methods in create_app(None, "").openapi()["paths"].items():
        for method in methods:
            assert f"`{method.upper()} {path}" in doc("http.md")


def test_every_tool_is_documented_with_its_arguments():
    for name, verb in VERBS.items():
        assert f"`{name}({', '.join(verb.arguments.model_fields)})`" in doc("tools.md")


def test_links_between_the_docs_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for path, part in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not part or part in anchors(target), f"{page.name}: {path}#{part}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
