"""Whatever differs is in the report, and whatever is in the report differs."""

import json
from itertools import starmap, zip_longest
from pathlib import Path

import pytest
from rich.text import Text

from slotline.backends.importers.ccstatusline import IMPORTER, read
from slotline.backends.importers.ccstatusline.item import Item
from slotline.backends.importers.placing import convert
from slotline.config.file import ConfigFile
from tests.drawing import preview
from tests.e2e.ccstatusline import cases, real, scenes
from tests.e2e.ccstatusline.reading import difference, is_placeholder, kinds_of_difference, words
from tests.e2e.machine import CALLER_ENV
from tests.support import write
from tests.vcs.repositories import wait_for_git

FOLDER = CALLER_ENV.get("SLOTLINE_REAL_IMPORTS")
PEOPLES = sorted(Path(FOLDER).glob("ccstatusline-*.json")) if FOLDER else []
SCENES = (scenes.usual, scenes.fresh, scenes.in_worktree, scenes.odd)
# Goes before an item, so that its row is there even when the item is empty.
MARK = [{"type": "custom-text", "customText": "row"}, {"type": "separator", "character": "="}]
# What the report says of these excuses a difference in the odd scene alone.
ONLY_WHEN_ODD = ("counts each", "any linked worktree")
# The kind of difference that a note excuses, by some of its words.
EXCUSED = {
    "link": ("is not a link",),
    "colours": ("gradient", "faint"),
    "figures": ("counts ", "whole session", "time zone", "width that a row", "own limit"),
    "presence": ("first minute", "is left out", "sandboxed", "worktree", "as the harness reports"),
    "words": (
        *("beside its icon", '"warm"', "time zone", "is cut with", "shows 0", "in a fork too"),
        *("leaves out", "in or out of jj", "any linked worktree", "as the harness reports"),
        "own limit",  # The cells of a slider.
    ),
}
# These excuse nothing: they are of sessions or programs that no scene has, or of a stretch's width.
NEVER = (
    "the time that the harness reports, not",
    "between equal gaps",
    "The bar will run",
    "its latest run",
    "did not give",
    "flexMode",
    "jj-bookmarks",
    "jj-description",
    "jj-revision",
)


@pytest.fixture(scope="module", autouse=True)
def installed():
    real.install()


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    wait_for_git(monkeypatch)
    monkeypatch.setattr("slotline.session.sources.WAIT_S", 20)


def settings_of(lines, **top):
    return {"version": 4, "lines": [[{"id": "1", **item} for item in row] for row in lines], **top}


def ours(settings, session):
    """The rows that an import of these settings draws, and its notes."""
    source = str(write(Path.home() / "theirs.json", settings))
    config = convert(IMPORTER, ConfigFile(), source).revision.after.decode()
    shown = preview(config, session, real.COLUMNS)
    bar = shown.draw()
    assert (shown.config.problems, bar.errors) == ([], {})
    return bar.text.splitlines(), read(source).notes


def notes_on(*row, **top):
    return read(str(write("one.json", settings_of([row], **top)))).notes


def may_be_empty(item):
    return Item({"metadata": {}} | item, {}).may_be_empty


def excuses(notes, scene=scenes.usual):
    void = NEVER if scene is scenes.odd else NEVER + ONLY_WHEN_ODD
    return [note for note in notes if not any(words in note for words in void)]


def is_named(theirs, mine, notes):
    """Each kind of difference needs a note of its own kind."""
    said = {kind for kind, phrases in EXCUSED.items() for one in phrases if one in " ".join(notes)}
    found = kinds_of_difference(theirs.partition("=")[2], mine.partition("=")[2])
    return bool(found) and found <= said


def test_each_widget_with_each_option(monkeypatch, tmp_path):
    settings = settings_of([[*MARK, item] for item in cases.ITEMS])
    notes = [notes_on(item) for item in cases.ITEMS]
    wrong, differing = [], set()
    for scene in SCENES:
        monkeypatch.setenv("HOME", str(home := tmp_path / scene.__name__))
        (home / "project").mkdir(parents=True)
        monkeypatch.chdir(home / "project")
        session = scene()
        pairs = zip(real.draw(settings, session), ours(settings, session)[0], strict=True)
        for number, (theirs, mine) in enumerate(pairs):
            if words(theirs) == "row" and not may_be_empty(cases.ITEMS[number]):
                wrong.append(f"{scene.__name__}: {cases.ITEMS[number]} is empty")
            if words(mine) == "row" and is_placeholder(theirs.partition("=")[2]):
                continue
            if found := difference(theirs, mine):
                differing.add(number)
                if not is_named(theirs, mine, excuses(notes[number], scene)):
                    wrong.append(f"{scene.__name__}: {cases.ITEMS[number]}: {found}")
    wrong += [
        f"the same, though reported: {item}: {said}"
        for number, item in enumerate(cases.ITEMS)
        if number not in differing and (said := excuses(notes[number], scenes.odd))
    ]
    assert not wrong, "\n".join(wrong)


def test_before_the_first_reply_an_item_is_the_same_or_left_out():
    items = [{"type": kind, **cases.CONTENT.get(kind, {})} for kind in cases.CARRIED]
    settings, session = settings_of([[*MARK, item] for item in items]), scenes.started()
    pairs = zip(items, real.draw(settings, session), ours(settings, session)[0], strict=True)
    differing = [item for item, *rows in pairs if words(rows[1]) != "row" and difference(*rows)]
    assert [item for item in differing if not excuses(notes_on(item))] == []


def compare(settings, **context):
    """Where the two bars differ, and the notes that could excuse that."""
    session = scenes.usual()
    session["context_window"] |= context
    rows, notes = ours(settings, session)
    pairs = zip_longest(real.draw(settings, session), rows, fillvalue="")
    return "\n".join(filter(None, starmap(difference, pairs))), excuses(notes)


@pytest.mark.parametrize("name", cases.BARS)
def test_a_whole_bar(name):
    differences, notes = compare(settings_of(**cases.BARS[name]))
    assert not differences and not notes, differences


@pytest.mark.parametrize("word", cases.UNLIKE)
def test_what_cannot_be_the_same_is_named(word):
    differences, notes = compare(settings_of(**cases.UNLIKE[word]))
    assert differences and [word in note for note in notes] == [True]


@pytest.mark.parametrize("top", cases.AROUND_AN_EMPTY_ITEM, ids=" ".join)
def test_an_empty_item_is_named_in_just_the_rows_that_it_changes(top):
    settings, session = settings_of(cases.WITH_AN_EMPTY_ITEM, **top), scenes.usual()
    bars = real.draw(settings, session), ours(settings, session)[0]
    for row, theirs, mine in zip(cases.WITH_AN_EMPTY_ITEM, *bars, strict=True):
        named = any("it is empty" in note for note in notes_on(*row, **top))
        assert bool(difference(theirs, mine)) == named, (row, words(theirs), words(mine))


@pytest.mark.parametrize(("mode", "spare"), [({}, 6), ({"flexMode": "full-minus-40"}, 40)])
def test_a_stretched_rows_width_is_named(mode, spare):
    settings = settings_of([[cases.MODEL, cases.FLEX, cases.COST]], **mode)
    session = scenes.usual()
    (theirs,), ((mine,), (note,)) = real.draw(settings, session), ours(settings, session)
    assert len(Text.from_ansi(theirs)) == real.COLUMNS - spare != len(Text.from_ansi(mine))
    assert f"flexMode left {spare} of" in note


@pytest.mark.parametrize("file", PEOPLES, ids=lambda file: file.name)
def test_peoples_configs(file):
    settings = json.loads(file.read_text("utf-8"))
    for number, item in enumerate(item for row in settings["lines"] for item in row):
        if "commandPath" in item:  # Never a stranger's command.
            item["commandPath"] = f"echo output {number}"
    # This is the share of the model's whole window, so the harness has no limit of its own.
    differences, notes = compare(settings, used_percentage=25)
    assert not differences and all("own limit" in note for note in notes), differences
