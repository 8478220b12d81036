import re

import pytest

from oogway.launch import plugin
from tests.support.tools import ROOT


@pytest.mark.parametrize(
    ("version", "remedy"),
    [("0.9.6", "Update it"), ("0.11.3", "Update it"), ("0.13.0", "a newer Oogway")],
)
def test_an_unsupported_open_webui_is_warned_of_with_the_range(version, remedy):
    assert re.search(f"{plugin.SUPPORTED}.*{version}.*{remedy}", plugin.version_warning(version))


def test_the_range_is_documented_and_holds_the_version_that_up_and_compose_run():
    pinned = re.search(r"open-webui==([\d.]+)", (ROOT / "pyproject.toml").read_text())[1]
    assert f"open-webui:{pinned}\n" in (ROOT / "compose.yaml").read_text()
    assert plugin.SUPPORTED in (ROOT / "docs" / "install.md").read_text(encoding="utf-8")
    assert [plugin.version_warning(fits) for fits in (plugin.SUPPORTED.split()[0], pinned)] == [
        None,
        None,
    ]
