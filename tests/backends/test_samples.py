"""Every component can be found and shown before a session has anything for it."""

from pathlib import Path

from slotline import components
from slotline.backends.changes import catalogue
from slotline.backends.preview.live import AppView, LivePreview, PreviewRequest
from slotline.config.model import ConfiguredComponent


def drawn(folder: Path) -> tuple[LivePreview, AppView]:
    live = LivePreview(str(folder))
    return live, live.draw(PreviewRequest(plugins=True), {})


def test_every_built_in_has_a_sample_and_synonyms(tmp_path: Path) -> None:
    _, view = drawn(tmp_path)
    every = [*view.config.components().values()]
    assert components.every().keys() - view.preview.values(every, sample=True).keys() == set()
    assert [one.name for one in every if not catalogue.synonyms(one)] == []


def test_a_sample_is_only_for_what_shows_nothing_and_is_marked(tmp_path: Path) -> None:
    live, view = drawn(tmp_path)
    examples = live.examples(view, 80)
    assert examples.values["git/pr"] == "#128 approved"
    assert examples.values["dir"] == tmp_path.name
    assert {"git/pr", "dir"} & examples.sampled == {"git/pr"}
    assert "git/pr" not in view.preview.values([view.config.components()["git/pr"]])


def test_a_sample_has_the_items_options_is_never_hidden_and_runs_nothing(tmp_path: Path) -> None:
    _, view = drawn(tmp_path)
    every = view.config.components()
    items: list[ConfiguredComponent] = [
        every["session/cost"]._replace(chosen={"decimals": 1, "show_above": 100}),
        every["command"]._replace(chosen={"command": "echo ran", "label": "ci"}),
    ]
    assert [*view.preview.values(items, sample=True).values()] == ["$1.8", "ci its output"]
