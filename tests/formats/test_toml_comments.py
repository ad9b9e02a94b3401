"""No edit loses a comment of config.toml."""

import pytest

from slotline.formats.toml.document import TomlDocument
from tests.support import config_file, configure, ok

CONFIG = """\
top = "me:nav" # Always in view.
stack = ["me:full"]

[lines]
"me:nav" = ["dir"] # Short.

[lines."me:full"] # For work.
left = ["model"] # No more.

# About the options.
[options]
padding = 0
"""


def test_a_deleted_line_is_gone_and_its_comments_are_not():
    configure(CONFIG)
    ok("lines", "delete", "me:full")
    assert "me:full" not in ok("lines", "list")
    assert config_file().read_text().partition("# Short.\n")[2] == (
        "\n# For work.\n# No more.\n\n# About the options.\n[options]\npadding = 0\n"
    )


def test_the_comment_beside_a_removed_key_stays():
    configure(CONFIG)
    ok("lines", "top", "--clear")
    assert config_file().read_text() == CONFIG.removeprefix('top = "me:nav" ')


def test_a_stack_written_as_tables_keeps_its_comments():
    configure('[[stack]]\nline = "git" # Mine.\n# About the options.\n[options]\npadding = 0\n')
    ok("lines", "on", "usage")
    assert config_file().read_text() == (
        'stack = [{ line = "git" }, "usage"]\n# Mine.\n# About the options.\n[options]\npadding = 0\n'
    )


@pytest.mark.parametrize("value", ['"#7aa9f7"', r'"\"#"', "'#'", '"""\n#"#\n"""', "'''\n#\n'''"])
def test_a_hash_in_a_string_is_no_comment(value):
    document = TomlDocument(f"a = {value} # Real.\nb = 1\n", "f.toml")
    assert document.remove(("a",)).text == "# Real.\nb = 1\n"
