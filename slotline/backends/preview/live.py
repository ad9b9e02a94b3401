"""The app's live preview. It keeps slow answers, such as git's, from one drawing to the next."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Container, Mapping
from typing import Literal, NamedTuple

from slotline.backends.changes.overview import Overview, read_overview, reread_config
from slotline.backends.preview.bar import Preview, Scene, profile_of, scene_of, sources_of
from slotline.backends.preview.trial import Trial, mask_commands
from slotline.backends.slots.reading.status import Status
from slotline.config import ORIGINAL
from slotline.config.config import Config
from slotline.config.folders import repository_of
from slotline.config.model import LineState, Placement
from slotline.config.overrides import Target
from slotline.looks.themes import Theme
from slotline.render.compose import Bar
from slotline.render.viewport import colour_depth
from slotline.session.sources import Sources
from slotline.system.errors import SlotlineError

# A sample's countdowns start again this often. Any sooner, and the original would be run again.
_SAMPLE_LIFE_S = 240

Stale = Literal["look", "config", "everything"]
OriginalKey = tuple[str, str]  # The slot's file, and the command.
Originals = Mapping[OriginalKey, bytes]  # What each has printed.


class Look(NamedTuple):
    """What the person has asked to see. `slot` is the path of a settings file."""

    slot: str | None = None
    columns: int = 80
    lines: int | None = None
    scenario: str | None = None
    trial: Trial | None = None
    plugins: bool = False  # Listing every line may load plugins, which a first frame cannot await.


class Picture(NamedTuple):
    look: Look
    overview: Overview
    status: Status
    preview: Preview
    bar: Bar
    original: OriginalKey | None  # None unless the bar has a place for one.
    states: list[LineState]  # Empty without `Look.plugins`.
    this_project: Target  # The table that the project has, or would have.
    refusal: SlotlineError | None = None  # Why the look's trial cannot be made.

    @property
    def config(self) -> Config:
        """What is saved, as it is for the previewed slot in this folder."""
        return self.overview.config.at(self.preview.config.applying)

    @property
    def theme(self) -> Theme:
        config = self.preview.config
        return config.themes[config.arrangement(self.preview.harness.id).theme]

    @property
    def is_live(self) -> bool:
        """Whether it shows a real session's activity, which changes from one second to the next."""
        is_real = self.preview.scene.seen is not None and not self.look.scenario
        return is_real and self.preview.config.is_live(self.preview.harness.id)

    def owner_of(self, key: str) -> Target | None:
        """Whose own `stack`, `style` or `theme` is drawn. None is the shared one."""
        return self.config.owner(self.preview.harness.id, key)

    @property
    def stack_name(self) -> str:
        own = self.owner_of("stack")
        if own and own.places:
            return f"the stack of {own.title}"
        return f"{own.title}'s own stack" if own else "the shared stack"

    @property
    def has_project_stack(self) -> bool:
        own = self.owner_of("stack")
        return own is not None and own.places[-1:] == self.this_project.places[-1:]


class Specimens(NamedTuple):
    """By name: a row of each line, with its colours, and the text of each component."""

    lines: dict[str, str]
    values: dict[str, str]


class LivePreview:
    """Every method may wait for the disk or for git, so none is for the UI thread."""

    def __init__(self, project: str, clock: Callable[[], float] = time.time) -> None:
        self.project = project
        self.clock = clock
        self._began = clock()
        self._lock = threading.Lock()
        self._overview: Overview | None = None
        # By harness. They are for `draw` alone, since no two threads can share one.
        self._sources: dict[str, Sources] = {}
        self._tried: dict[Trial, Config | SlotlineError] = {}

    def draw(self, look: Look, originals: Originals, stale: Container[Stale] = ()) -> Picture:
        with self._lock:
            if "everything" in stale or self._overview is None:
                self._overview = read_overview(self.project)
            elif "config" in stale:
                self._overview = reread_config(self._overview)
            if "everything" in stale or "config" in stale or look.trial is None:
                self._tried.clear()
            status = self._overview.slots.at(look.slot)
            scene = self._scene(status, look)
            sources = self._sources.get(scene.harness.id)
            if sources is None or sources.facts != scene.facts:
                sources = self._sources[scene.harness.id] = sources_of(scene)
            sources.wait_again()
            tried = self._try(look.trial, self._overview.config.path) if look.trial else None
            return _picture(self._overview, status, look, scene, originals, sources, tried)

    def freshen(self, picture: Picture) -> None:
        """Run git and the other sources again, outside the lock, so that no `draw` waits."""
        scene = self._scene(picture.status, picture.look)
        preview = _picture(picture.overview, picture.status, picture.look, scene, {}).preview
        self._sources[scene.harness.id] = preview.sources

    def specimens(self, picture: Picture, width: int) -> Specimens:
        config, scene = picture.config, picture.preview.scene
        preview = _preview(picture.status, config, picture.look, scene, picture.overview.project)
        placed = {one.line: one for one in config.placements(scene.harness.id)}
        lines = {
            name: preview.sample(placed.get(name, Placement(name)), width)
            for name in config.lines()
            if name != ORIGINAL
        }
        return Specimens(lines, preview.values([*config.components().values()]))

    def presets(self, picture: Picture, width: int, light: bool) -> dict[str, tuple[str, Theme]]:
        """The first row of each preset, and its theme."""
        from slotline.config.edits import presets

        drawn, scene = {}, picture.preview.scene
        sources = sources_of(scene)
        for name, preset in presets.every().items():
            config = preset.config(picture.config.path, light)
            preview = _preview(picture.status, config, picture.look, scene, self.project, sources)
            bar = config.arrangement()
            drawn[name] = preview.sample(bar.stack[0], width), config.themes[bar.theme]
        return drawn

    def gallery(self, picture: Picture, columns: int, originals: Originals) -> list[Picture]:
        """The bar in each of the other slots."""
        look = picture.look._replace(columns=columns, trial=None, plugins=False)
        return [
            _picture(picture.overview, one, look, self._scene(one, look), originals)
            for one in picture.overview.slots.listed
            if one is not picture.status
        ]

    def _try(self, trial: Trial, path: str) -> Config | SlotlineError:
        if trial not in self._tried:
            try:
                self._tried[trial] = trial.config(path)
            except SlotlineError as error:
                self._tried[trial] = error
        return self._tried[trial]

    def _scene(self, status: Status, look: Look) -> Scene:
        now, folder = self.clock(), status.slot.project or self.project
        start = self._began + (now - self._began) // _SAMPLE_LIFE_S * _SAMPLE_LIFE_S
        return scene_of(status.slot.harness, folder, start, look.scenario)._replace(now=now)


def _picture(
    overview: Overview,
    status: Status,
    look: Look,
    scene: Scene,
    originals: Originals,
    sources: Sources | None = None,
    tried: Config | SlotlineError | None = None,
) -> Picture:
    harness, config = scene.harness.id, overview.config
    preview = _preview(
        status,
        tried if isinstance(tried, Config) else config,
        look,
        scene,
        overview.project,
        sources,
    )
    found = preview.original  # Even if it is hidden: it reads files, and the screens will ask.
    key = (status.slot.path, found[0]) if found and preview.shows_original else None
    blueprint = preview.blueprint()
    mask_commands(blueprint, config)
    blueprint["troubled"] = blueprint["troubled"] or overview.config_error is not None
    bar = preview.draw(originals.get(key, b"") if key else b"", blueprint)
    saved = config.at(preview.config.applying)
    states = saved.states(harness) if look.plugins else []
    project = config.project_target(harness, [preview.profile], repository_of(preview.folder))
    if (own := saved.owner(harness, "stack")) and not {*own.places} <= {*project.places}:
        project = own  # A folder inside the repository has a stack already.
    refusal = tried if isinstance(tried, SlotlineError) else None
    return Picture(look, overview, status, preview, bar, key, states, project, refusal)


def _preview(
    status: Status,
    config: Config,
    look: Look,
    scene: Scene,
    folder: str,
    sources: Sources | None = None,
) -> Preview:
    folder = status.slot.project or folder
    here = config.here([profile_of(status.slot)], folder)
    colors = here.arrangement(scene.harness.id).colors
    # Textual itself brings true colour down to what the terminal has.
    depth = "truecolor" if colors == "auto" else colour_depth(colors)
    return Preview(
        status.slot,
        status.state,
        config,
        scene,
        look.columns,
        depth,
        lines=look.lines,
        sources=sources,
        folder=folder,
    )
