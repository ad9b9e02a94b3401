import pytest

from slotline.formats.toml.line_numbers import LineFinder

TEXT = """\
# theme = "commented"
note = '''
theme = "in a string ] #"
'''
theme = "nord"
stack = [
    "git/x",  # not "git"
    { line = "git", style = "block" },
]

[ lines . "me:a.b=c" ]
left = ["dir"]
options.padding = 1
[harness]
claude = { top = false }
[[rows]]
line = "one"
[[rows]]
line = "two"
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("key", "word", "line"),
    [
        (("theme",), None, 5),
        (("stack",), None, 6),
        (("stack",), "git", 8),
        (("stack",), "absent", 6),
        (("stack", "style"), "block", 8),
        (("lines", "me:a.b=c"), None, 11),
        (("lines", "me:a.b=c", "options", "padding"), None, 13),
        (("harness", "claude", "top"), None, 15),
        (("rows",), "two", 19),
        (("absent",), None, None),
    ],
)
def test_a_key_is_found_on_its_line(key, word, line, end):
    assert LineFinder(TEXT.replace("\n", end)).line_of(key, word) == line
