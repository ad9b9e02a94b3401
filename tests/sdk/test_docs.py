"""docs/sdk.md, followed as an author would."""

import re
import subprocess
import sys
import textwrap
from operator import attrgetter

import pytest

from slotline import harnesses
from slotline.session.context import Context
from slotline.session.sources import Sources
from tests.sdk.support import assert_bar
from tests.support import ROOT, bar, config_file, give_line, ok, write

pytestmark = pytest.mark.posix

PAGE = (ROOT / "docs/sdk.md").read_text()


def code_under(heading):
    section = PAGE.partition(f"# {heading}\n")[2]
    return textwrap.dedent(re.search(r"```python\n(.*?) *```", section, re.DOTALL)[1])


def test_the_connector_and_the_shared_line_draw():
    write(config_file().parent / "plugins/hello.py", code_under("A connector in three steps"))
    write(config_file().parent / "plugins/acme.py", code_under("Components and lines"))
    ok("lines", "set", "connector:hello", "acme:ops")
    ok("lines", "style", "plain", "--line", "acme:ops")
    ok("on", "claude")
    assert_bar(["hello, stranger", "queue default 3"], {})


def test_the_host_draws(home):
    before = (path := give_line("echo mine")).read_bytes()
    write(home / "bin/mytool", f"#!{sys.executable}\n{code_under('A host in one file')}").chmod(
        0o755
    )
    subprocess.run(["mytool", "install"], check=True)
    assert bar() == ["mytool is fine", "mine"]
    subprocess.run(["mytool", "uninstall"], check=True)
    assert path.read_bytes() == before


def test_the_table_of_fields_is_the_context():
    section = PAGE.partition("### The context")[2].partition("\n## ")[0]
    cells = " ".join(re.findall(r"^\| (`.+?) \|", section, re.MULTILINE))
    fields = re.findall("`(.+?)`", cells)
    ctx = Context(Sources(harnesses.get("claude"), {}, b"{}", 0), 0)
    attrgetter(*fields)(ctx)
    public = {name for name in dir(ctx) if name[0] != "_"} - {"sources", "connector"}
    assert {field.partition(".")[0] for field in fields} == public
