"""Every edit of the config changes what it names, and leaves all else that the person wrote."""

import random
import re
import tomllib

import pytest

from slotline.backends.importers.ccstatusline import IMPORTER
from slotline.backends.importers.placing import convert
from slotline.config.edits import any_font, items, presets, rearrange, sharing
from slotline.config.edits import settings as by_key
from slotline.config.edits.api import Lines
from slotline.config.edits.own_looks import edit_look
from slotline.config.edits.presets import exporting
from slotline.config.edits.presets.applying import apply_preset
from slotline.config.edits.presets.receiving import apply_file
from slotline.config.file import ConfigFile, Draft
from slotline.formats.toml.parsing import comments_in
from tests.backends.importers.support import settings
from tests.support import config_file, configure, ok, slotline


def messy_config(seed):
    """A config in a random layout. Each unknown key and wrong value has a mark, such as `mark7`."""
    chance, numbers = random.Random(seed), iter(range(1000))
    pick = chance.choice

    def mark():
        return f"mark{next(numbers)}"

    def end():
        return pick(["\n", "\n", f"  # {mark()}\n", f"\n\n# {mark()}\n"])

    def array(entries):
        gap = pick([lambda: " ", lambda: end() + "  "])
        return "[" + ",".join(gap() + one for one in entries) + pick(["", ","]) + gap() + "]"

    def stack():
        entries = [
            pick(['"session"', "'Session'"]),
            pick(['"git"', f'{{ line = "git", stlye = "{mark()}" }}']),
            pick(['"me:a"', f'{{ line = "Me:A", style = "{mark()}" }}']),
            *chance.sample([f'{{ lin = "{mark()}" }}', f'["{mark()}"]', '"git"'], 2),
            '"me:gone"',
        ]
        return array(chance.sample(entries, len(entries)))

    def sections():
        inner = array(['"DIR"', f'"{mark()}"', f'["{mark()}"]'])
        return array([array(['"model"', f'{{ use = "Me:T", blod = "{mark()}" }}']), inner])

    tables = {
        'lines."me:a"': {"left": sections(), "right": '["clock"]', mark(): "1"},
        'lines."me:b"': {"left": '["effort"]', "style": '"rounded"'},
        'components."me:t"': {"text": "'hi'", "colr": f'"{mark()}"'},
        "components.Model": {"bold": "true", mark(): "1979-05-27"},
        "themes.mine": {"accent": '"#123456"', "good": f'"{mark()}"'},
        "styles.mine": {"base": '"plain"', mark(): "[1]"},
        "harness.droid": {"stack": stack(), mark(): "0x10"},
        "options": {"padding": "1", mark(): "true"},
        mark(): {"a": "{ b = 1 }"},
    }
    top = {"stack": stack(), "theme": '"Mine"', "style": '"mine"', mark(): "1"}
    if chance.random() < 0.5:
        top["top"] = f'{{ line = "me:b", hiden = "{mark()}" }}'
    keys, headed = [f"{key} = {value}{end()}" for key, value in top.items()], []
    for name, table in chance.sample([*tables.items()], len(tables)):
        form = pick(["header", "header", "dotted", "inline"])
        pairs = [f"{key} = {value}" for key, value in table.items()]
        if form == "header":
            headed.append(f"[{name}]{end()}" + "".join(pair + end() for pair in pairs))
        elif form == "dotted":
            keys += [f"{name}.{pair}{end()}" for pair in pairs]
        else:
            keys.append(f"{name} = {{ {', '.join(pairs)} }}{end()}")
    text = f"# {mark()}\n" + "".join(keys + headed)
    return pick(["", "\ufeff"]) + text.replace("\n", pick(["\n", "\r\n"]))


def rearranged(edit, name="me:a"):
    def change(lines):
        old = lines.config().line(name)
        lines.rewrite(old, edit(old, rearrange.Spot(0))[0])

    return change


def imported(lines):
    lines.file.write(convert(IMPORTER, lines.file, str(settings(["model"]))).revision)


def added(lines):
    export = b'[lines."ann:x"]\nleft = ["ann:t"]\n[components."ann:t"]\ntext = "t"\n'
    sharing.add(lines.file, sharing.unpack(export, "export", lines.file.path))


def received(lines):
    file = b'stack = ["ann:x"]\ntheme = "nord"\nlines."ann:x" = ["model"]\noptions.max_lines = 2\n'
    for name in ("first", "second"):
        apply_file(lines.file, lines.target, exporting.read(file, name, lines.file.path)[0], name)


def keyed(key, value, line=None):
    def change(lines):
        by_key.put(Lines(lines.file), by_key.find(lines.config(), key, line), value)

    return change


def itemised(edit):
    def change(lines):
        old = (config := lines.config()).line("me:a")
        lines.rewrite(old, edit(config, old)[0])

    return change


A, EVERY_STACK = "lines.me:a", ["stack", "harness.droid.stack"]
# Each edit, with the keys that it names. A key that starts with @ is in the edited target's table.
EDITS = {
    "create": (lambda lines: lines.create("me:new", ["dir"]), ["lines.me:new"]),
    "delete": (lambda lines: lines.delete("me:gone"), EVERY_STACK),
    "fork": (lambda lines: lines.fork("me:a", "me:z"), [A, "lines.me:z", *EVERY_STACK]),
    "fork a built-in": (lambda lines: lines.fork("git", "me:z"), ["lines.me:z", *EVERY_STACK]),
    "set": (lambda lines: lines.set(["me:a", "usage", "git"]), ["@stack"]),
    "show": (lambda lines: lines.show("usage"), ["@stack"]),
    "hide": (lambda lines: lines.hide("git"), ["@stack"]),
    "toggle": (lambda lines: lines.toggle("me:a"), ["@stack"]),
    "restyle": (lambda lines: lines.restyle("git", "block"), ["@stack"]),
    "move": (lambda lines: lines.move("git", 99), ["@stack"]),
    "top": (lambda lines: lines.top("session"), ["@top"]),
    "style": (lambda lines: lines.style("block"), ["@style"]),
    "theme": (lambda lines: lines.theme("nord"), ["@theme"]),
    "icons": (lambda lines: lines.icons("nerd"), ["@icons"]),
    "ambiguous_width": (lambda lines: lines.ambiguous_width(2), ["@ambiguous_width"]),
    "set_option": (lambda lines: lines.set_option("padding", 3), ["@options.padding"]),
    "unset an option": (lambda lines: Lines(lines.file).set_option("padding", None), ["options"]),
    "set_component": (
        lambda lines: lines.set_component("model", {"bold": None, "label": "m"}),
        ["components.Model.bold", "components.Model.label"],
    ),
    "set_own_stack": (
        lambda lines: Lines(lines.file, "grok").set_own_stack(True),
        ["harness.grok"],
    ),
    "redefine": (lambda lines: lines.redefine("me:b", ["dir"]), ["lines.me:b"]),
    "rewrite": (rearranged(rearrange.remove), [f"{A}.left"]),
    "rewrite a built-in": (rearranged(rearrange.remove, "git"), ["lines.me:git", *EVERY_STACK]),
    "take_out": (lambda lines: lines.take_out("me:gone"), ["@stack"]),
    "insert a component": (rearranged(lambda *at: rearrange.insert(*at, "vim")), [f"{A}.left"]),
    "drag a component": (rearranged(lambda *at: rearrange.move(*at, rearrange.Spot(2), True)), [A]),
    "add a component": (rearranged(lambda *at: rearrange.add(*at, "vim")), [f"{A}.left"]),
    "move a component": (rearranged(lambda *at: rearrange.step(*at, 1)), [f"{A}.left"]),
    "set an option in place": (
        rearranged(
            lambda line, _: rearrange.configure(line, rearrange.Spot(0, 0, 1), {"dim": True})
        ),
        [f"{A}.left"],
    ),
    "change its side": (rearranged(lambda *at: rearrange.shift(*at, 1)), [A]),
    "edit the theme": (lambda lines: edit_look(lines, "theme", "accent", None), ["themes.mine"]),
    "edit the style": (lambda lines: edit_look(lines, "style", "gap", " "), ["styles.mine.gap"]),
    "make plain": (
        lambda lines: any_font.make_plain(lambda key: lines),
        ["@style", "@stack", "@top"],
    ),
    "preset": (
        lambda lines: [apply_preset(lines, presets.get(one), False) for one in ("tiles", "hud")],
        [
            "@stack",
            "@style",
            "@theme",
            "@icons",
            *(f"{kind}.preset:" for kind in ("lines", "styles")),
        ],
    ),
    "set a key": (keyed("components.model.color", "red"), ["components.Model.color"]),
    "set a harness's key": (keyed("harness.Droid.theme", "nord"), ["harness.droid.theme"]),
    "set a built-in line's key": (
        keyed("lines.git.style", "block"),
        ["lines.me:git", *EVERY_STACK],
    ),
    "set a key in place": (keyed("components.dir.bold", True, "me:a"), [f"{A}.left"]),
    "unset a key": (keyed("themes.mine.accent", None), ["themes.mine.accent"]),
    "insert an item": (
        itemised(lambda *at: items.insert(*at, "vim", items.Place("dir", after=False))),
        [f"{A}.left"],
    ),
    "move an item": (
        itemised(lambda *at: items.move(*at, items.find(*at, "clock"), items.Place(after=False))),
        [A],
    ),
    "a preset's file": (
        received,
        [
            *("@stack", "@top", "@style", "@theme", "@icons", "@options.padding", "@options.max"),
            *("imported", "lines.preset:second/", "components.preset:second/"),
        ],
    ),
    "import": (
        imported,
        ["stack", "imported", "lines.ccstatusline:"],
    ),
    "add an export": (added, ["lines.ann:x", "components.ann:t"]),
}


def leaves(value, path=""):
    if not isinstance(value, dict):
        return {path: value}
    pairs = (leaves(item, f"{path}.{key}".lstrip(".")).items() for key, item in value.items())
    return dict(pair for found in pairs for pair in found)


def test_every_change_of_the_lines_api_is_among_the_edits():
    public = {name for name in vars(Lines) if not name.startswith("_")}
    assert public - EDITS.keys() == {"config", "list", "editing", "clear_top"}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_leaves_all_that_it_does_not_name(name):
    edit, named = EDITS[name]
    for seed in range(12):
        configure(before := messy_config(f"{name} {seed}"))
        harness = "droid" if seed % 3 == 0 else None
        edit(Lines(draft := Draft(ConfigFile()), harness))
        after = draft.revision.after.decode()
        assert after != before
        assert sorted(comments_in(after)) == sorted(comments_in(before))
        # `lines set` names each entry's style, so a wrong one goes.
        given_up = re.findall(r'style = "(mark\d+)"', before) if name == "set" else []
        marks = set(re.findall(r"mark\d+", before)).difference(given_up)
        assert marks <= set(re.findall(r"mark\d+", after)), seed
        assert after.startswith("\ufeff") == before.startswith("\ufeff")
        assert after.count("\r\n") == (after.count("\n") if "\r" in before else 0)

        keys = tuple(key.replace("@", "harness.droid." if harness else "") for key in named)
        old, new = (leaves(tomllib.loads(text.lstrip("\ufeff"))) for text in (before, after))
        changed = [key for key in old.keys() | new.keys() if old.get(key) != new.get(key)]
        assert [key for key in changed if not key.startswith(keys)] == [], seed


def test_a_change_to_the_stack_keeps_its_typos_and_names_them():
    stack = 'stack = ["session", { line = "git", stlye = "rounded" }, { lin = "agent" }%s]\n'
    configure(stack % "")
    run = slotline("lines", "on", "context")
    assert config_file().read_text() == stack % ', "context"'
    assert run.status == 0 and '"stlye"' in run.err and '"lin"' in run.err


def test_a_move_keeps_the_entry_of_the_top_line():
    configure('top = "git"\nstack = [{ line = "git", style = "block" }, "session", "usage"]\n')
    ok("lines", "move", "usage", "up")
    assert config_file().read_text().endswith('style = "block" }, "usage", "session"]\n')


@pytest.mark.parametrize(
    ("text", "arguments", "said"),
    [
        ('stack = "session"\n', ["on", "git"], "stack must be an array"),
        ("lines = 3\n", ["create", "me:x", "dir"], "lines must be a table"),
        ('harness = "droid"\n', ["on", "git", "--harness", "droid"], "harness must be a table"),
    ],
)
def test_an_edit_that_would_overwrite_a_mistake_is_refused(text, arguments, said):
    configure(text)
    run = slotline("lines", *arguments)
    assert run.status == 1 and said in run.err and config_file().read_text() == text


def test_a_first_key_goes_below_the_schema_s_line_and_above_a_table_s_comment():
    configure("#:schema ./s.json\n# About it.\n[options]\npadding = 1\n")
    ok("theme", "nord")
    assert config_file().read_text().startswith('#:schema ./s.json\ntheme = "nord"\n# About it.\n')
