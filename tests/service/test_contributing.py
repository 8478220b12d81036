"""CONTRIBUTING.md names only code that exists, and its example runs."""

import ast
import re
import textwrap

import pytest

from oogway.chat.commands import catalogue
from tests.support.tools import ROOT

# A file or folder in a code span, and after a colon perhaps a name that is defined in it.
PLACE = re.compile(r"`(\.?\w[\w./-]*(?:/|\.[a-z]\w*)|\.ci/run)(?::([\w.]+))?`")


def page():
    return (ROOT / "CONTRIBUTING.md").read_text("utf-8")


def defined(node):
    """The names that a module or a class defines, each with its statement."""
    names = {}
    for statement in node.body:
        for target in getattr(statement, "targets", [getattr(statement, "target", statement)]):
            names[getattr(target, "name", getattr(target, "id", None))] = statement
    return names


def exists(path, name):
    found = [p for p in (ROOT / "pipelines/oogway" / path, ROOT / path) if p.exists()]
    if not (found and name):
        return bool(found)
    node = ast.parse(found[0].read_text("utf-8"))
    return all(node := defined(node).get(part) for part in name.split("."))


def missing(text):
    return [place for place in PLACE.findall(text) if not exists(*place)]


def test_every_path_and_name_exists():
    assert ("chat/turn.py", "prepare") in PLACE.findall(page())
    assert missing(page()) == []


@pytest.mark.parametrize(
    "place",
    ["nowhere/", "chat/nothing.py", "chat/turn.py:nothing", "recall/pipeline.py:Recall.nothing"],
)
def test_a_path_or_a_name_that_is_gone_is_noticed(place):
    assert len(missing(f"See `{place}` and `chat/turn.py:finish`.")) == 1


def test_the_layout_has_every_package():
    packages = [file.parent.name for file in ROOT.glob("pipelines/oogway/*/__init__.py")]
    rows = " ".join(re.findall(r"^\|[^|]*", page(), re.MULTILINE))
    assert [name for name in packages if f"`{name}/`" not in rows] == []


def test_the_example_of_a_chat_command_answers(api, monkeypatch):
    (source,) = re.findall(r"```python\n(.*?)```", page(), re.DOTALL)
    exec(textwrap.dedent(source), names := {})
    monkeypatch.setitem(catalogue.BY_NAME, "count", names["COUNT"])
    api.type("Remember that I row.")
    assert api.command("/count") == "Memories: 1"
