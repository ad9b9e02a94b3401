"""What the SDK loads, since it runs on other tools' render paths."""

import subprocess
import sys

import pytest

import slotline.sdk
from tests.sdk.support import host
from tests.support import give_line

COSTLY = {"argparse", "dataclasses", "json", "platformdirs", "re", "subprocess", "typing"}
LIBRARIES = {"rich", "textual", "tomlkit", "watchfiles"}


def loaded_by(source):
    program = f"import sys; was = {{*sys.modules}}\n{source}\nprint(*{{*sys.modules}} - was)"
    # Without `site`, whose .pth files may load anything before we do.
    path = f"import sys; sys.path += {sys.path!r}\n"
    argv = [sys.executable, "-S", "-c", f"import os; {path}{program}"]
    return set(subprocess.run(argv, capture_output=True, text=True, check=True).stdout.split())


def test_importing_the_sdk_loads_nothing_else():
    assert loaded_by("import slotline.sdk") - {"__future__"} == {"slotline", "slotline.sdk"}


def test_compose_loads_nothing_costly():
    give_line("echo mine")
    host("tool").install()
    source = (
        "from slotline.sdk import Host, StatusLineDecl\n"
        "tool = Host('tool', StatusLineDecl('x'))\n"
        "assert tool.compose('claude', '{}', 'row') == 'row\\nmine'\n"
        "assert tool.user_original('claude')"
    )
    assert (
        loaded_by(source) & (COSTLY | LIBRARIES | {"slotline.backends.slots.plans.planners"})
        == set()
    )


def test_defining_a_connector_loads_nothing_costly():
    source = (
        "from slotline.sdk import Context, Options, Segment, define_statusline, lines\n"
        "define_statusline('db', str, options=Options(max_lines=1))"
    )
    assert loaded_by(source) & (COSTLY | LIBRARIES) == set()


def test_no_part_of_it_loads_textual():
    source = (
        "from slotline.sdk import *\n"
        "tool = Host('tool', StatusLineDecl('x'), ['claude'])\n"
        "tool.install(); tool.doctor(); lines.set(['git']); record_usage('db')"
    )
    assert loaded_by(source) & {"rich", "textual"} == set()


def test_a_misspelt_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="Hots"):
        slotline.sdk.Hots  # noqa: B018
