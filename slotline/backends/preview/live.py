"""The app's live preview. It keeps slow answers, such as git's, from one drawing to the next."""

import os
import threading
import time
from collections.abc import Callable, Container, Mapping
from typing import Literal, NamedTuple

from slotline.backends.changes.disk_state import DiskState, read_disk_state, reread_config
from slotline.backends.preview.bar import (
    SessionToDraw,
    SlotPreview,
    profile_of,
    session_to_draw,
    sources_of,
)
from slotline.backends.preview.trial import Trial, mask_commands
from slotline.backends.slots.reading.status import Status
from slotline.config import ORIGINAL
from slotline.config.config import Config
from slotline.config.folders import folder_of
from slotline.config.model import LineState, Placement
from slotline.config.overrides import Target
from slotline.looks.colours import is_light
from slotline.looks.themes import DEFAULT_THEME, LIGHT_THEME, THEMES, Theme
from slotline.render.compose import Bar
from slotline.render.viewport import colour_depth
from slotline.session.sources import Sources
from slotline.system.errors import SlotlineError
from slotline.text.spans import Span
from slotline.vcs.project import work_tree_of

# A sample's countdowns start again this often. Any sooner, and the original would be run again.
_SAMPLE_LIFE_S = 240

Stale = Literal["request", "config", "everything"]
OriginalKey = tuple[str, str]  # The slot's file, and the command.
Originals = Mapping[OriginalKey, bytes]  # What each has printed.


class PreviewRequest(NamedTuple):
    """What the person has asked to see. `slot` is the path of a settings file."""

    slot: str | None = None
    columns: int = 80
    lines: int | None = None
    scenario: str | None = None
    trial: Trial | None = None
    plugins: bool = False  # Listing every line may load plugins, which a first frame cannot await.
    background: str | None = None  # The terminal's, as #rrggbb, once it has said.
    session: SessionToDraw | None = None  # A live one, in place of the harness's latest.


class AppView(NamedTuple):
    request: PreviewRequest
    on_disk: DiskState
    status: Status
    preview: SlotPreview
    bar: Bar
    original: OriginalKey | None  # None unless the bar has a place for one.
    states: list[LineState]  # Empty without `PreviewRequest.plugins`.
    this_project: Target  # The table that the project has, or would have.
    refusal: SlotlineError | None = None  # Why the request's trial cannot be made.
    starts_light: bool = False  # Whether the first change is to bring the light theme with it.

    @property
    def config(self) -> Config:
        """What is saved, as it is for the previewed slot in this folder."""
        return self.on_disk.config.at(self.preview.config.applying)

    @property
    def bar_theme(self) -> Theme:
        config = self.preview.config
        return config.themes[config.arrangement(self.preview.harness.id).theme]

    @property
    def theme(self) -> Theme:
        """The bar's theme as it is seen: on the terminal's own ground, if that is known."""
        return _on_ground(self.bar_theme, self.request.background)

    @property
    def is_live(self) -> bool:
        """Whether it shows real activity or sessions, which change from one second to the next."""
        config, harness = self.preview.config, self.preview.harness.id
        is_real = self.preview.session.seen is not None and not self.request.scenario
        return is_real and (config.is_live(harness) or config.shows_others(harness))

    def owner_of(self, key: str) -> Target | None:
        """Whose own `stack`, `style` or `theme` is drawn. None is the shared one."""
        return self.config.owner(self.preview.harness.id, key)

    @property
    def stack_name(self) -> str:
        own = self.owner_of("stack")
        if own and own.folders:
            return f"the stack of {own.title}"
        return f"{own.title}'s own stack" if own else "the shared stack"

    @property
    def has_project_stack(self) -> bool:
        own = self.owner_of("stack")
        return own is not None and own.folders[-1:] == self.this_project.folders[-1:]


class Examples(NamedTuple):
    """By name: a row of each line, with its colours, and the text of each component.

    `sampled` names the components that have nothing to show now, and whose value is a sample.
    """

    lines: dict[str, tuple[Span, ...]]
    values: dict[str, str]
    sampled: frozenset[str] = frozenset()


class LivePreview:
    """Every method may wait for the disk or for git, so none is for the UI thread."""

    def __init__(self, project: str, clock: Callable[[], float] = time.time) -> None:
        self.project = project
        self.clock = clock
        self._began = clock()
        self._lock = threading.Lock()
        self._on_disk: DiskState | None = None
        # By harness. They are for `draw` alone, since no two threads can share one.
        self._sources: dict[str, Sources] = {}
        self._tried: dict[Trial, Config | SlotlineError] = {}

    def draw(
        self, request: PreviewRequest, originals: Originals, stale: Container[Stale] = ()
    ) -> AppView:
        with self._lock:
            if "everything" in stale or self._on_disk is None:
                self._on_disk = read_disk_state(self.project)
            elif "config" in stale:
                self._on_disk = reread_config(self._on_disk)
            if "everything" in stale or "config" in stale or request.trial is None:
                self._tried.clear()
            status = self._on_disk.slots.at(request.slot)
            session = self._session(status, request)
            sources = self._sources.get(session.harness.id)
            if sources is None or sources.facts != session.facts:
                sources = self._sources[session.harness.id] = sources_of(session)
            sources.wait_again()
            trial = request.trial
            if trial and _starts_light(self._on_disk, request):
                trial = trial.starting_light()
            tried = self._try(trial, self._on_disk.config.path) if trial else None
            return _view(self._on_disk, status, request, session, originals, sources, tried)

    def freshen(self, view: AppView) -> None:
        """Run git and the other sources again, outside the lock, so that no `draw` waits."""
        session = self._session(view.status, view.request)
        preview = _view(view.on_disk, view.status, view.request, session, {}).preview
        self._sources[session.harness.id] = preview.sources

    def examples(self, view: AppView, width: int) -> Examples:
        config, session = view.config, view.preview.session
        preview = _preview(view.status, config, view.request, session, view.on_disk.project)
        placed = {one.line: one for one in config.placements(session.harness.id)}
        lines = {
            name: preview.sample(placed.get(name, Placement(name)), width)
            for name in config.lines()
            if name != ORIGINAL
        }
        every = [*config.components().values()]
        values = preview.values(every)
        samples = preview.values([one for one in every if one.name not in values], sample=True)
        return Examples(lines, values | samples, frozenset(samples))

    def presets(
        self, view: AppView, width: int, light: bool, most: int | None = None
    ) -> dict[str, tuple[tuple[Span, ...], Theme]]:
        """The first row of each preset, or of the first `most`, and its theme as it is seen."""
        from slotline.config.edits import presets

        drawn, session = {}, view.preview.session
        sources = sources_of(session)
        for name, preset in [*presets.every().items()][:most]:
            config = preset.for_font(view.on_disk.sees_glyphs).config(view.config.path, light)
            preview = _preview(view.status, config, view.request, session, self.project, sources)
            bar = config.arrangement()
            theme = _on_ground(config.themes[bar.theme], view.request.background)
            drawn[name] = preview.sample(bar.stack[0], width), theme
        return drawn

    def gallery(self, view: AppView, columns: int, originals: Originals) -> list[AppView]:
        """The bar in each of the other slots."""
        request = view.request._replace(columns=columns, trial=None, plugins=False)
        return [
            _view(view.on_disk, one, request, self._session(one, request), originals)
            for one in view.on_disk.slots.listed
            if one is not view.status
        ]

    def _try(self, trial: Trial, path: str) -> Config | SlotlineError:
        if trial not in self._tried:
            try:
                self._tried[trial] = trial.config(path)
            except SlotlineError as error:
                self._tried[trial] = error
        return self._tried[trial]

    def _session(self, status: Status, request: PreviewRequest) -> SessionToDraw:
        now, folder = self.clock(), status.slot.project or self.project
        chosen = request.session
        if chosen and chosen.harness is status.slot.harness and not request.scenario:
            return chosen._replace(now=now)
        start = self._began + (now - self._began) // _SAMPLE_LIFE_S * _SAMPLE_LIFE_S
        return session_to_draw(status.slot.harness, folder, start, request.scenario)._replace(
            now=now
        )


def _on_ground(theme: Theme, background: str | None) -> Theme:
    seen = theme._replace(background=background or theme.background)
    if is_light(seen) == is_light(theme):
        return seen
    # Text with no colour of its own is in the terminal's, which can be read there.
    usual = THEMES[LIGHT_THEME if is_light(seen) else DEFAULT_THEME]
    return seen._replace(foreground=usual.foreground)


def _starts_light(on_disk: DiskState, request: PreviewRequest) -> bool:
    """A bar that has a config, or that is on already, is never restyled."""
    if not (request.background and is_light(_on_ground(THEMES[LIGHT_THEME], request.background))):
        return False
    return not os.path.lexists(on_disk.config.path) and not any(
        one.on for one in on_disk.slots.statuses
    )


def _view(
    on_disk: DiskState,
    status: Status,
    request: PreviewRequest,
    session: SessionToDraw,
    originals: Originals,
    sources: Sources | None = None,
    tried: Config | SlotlineError | None = None,
) -> AppView:
    harness, config = session.harness.id, on_disk.config
    drawn = tried if isinstance(tried, Config) else config
    if (starts_light := _starts_light(on_disk, request)) and drawn is config:
        drawn = Config(drawn.data | {"theme": LIGHT_THEME}, drawn.path)
    preview = _preview(status, drawn, request, session, on_disk.project, sources)
    found = preview.original  # Even if it is hidden: it reads files, and the screens will ask.
    key = (status.slot.path, found[0]) if found and preview.shows_original else None
    blueprint = preview.blueprint()
    mask_commands(blueprint, config)
    blueprint["troubled"] = blueprint["troubled"] or on_disk.config_error is not None
    bar = preview.draw(originals.get(key, b"") if key else b"", blueprint)
    saved = config.at(preview.config.applying)
    states = saved.states(harness) if request.plugins else []
    project = config.project_target(harness, [preview.profile], work_tree_of(preview.folder))
    if (own := saved.owner(harness, "stack")) and not {*own.folders} <= {*project.folders}:
        project = own  # A folder inside the repository has a stack already.
    refusal = tried if isinstance(tried, SlotlineError) else None
    return AppView(
        request, on_disk, status, preview, bar, key, states, project, refusal, starts_light
    )


def _preview(
    status: Status,
    config: Config,
    request: PreviewRequest,
    session: SessionToDraw,
    folder: str,
    sources: Sources | None = None,
) -> SlotPreview:
    folder = (request.session and folder_of(session.facts)) or status.slot.project or folder
    here = config.here([profile_of(status.slot)], folder)
    colors = here.arrangement(session.harness.id).colors
    # Textual itself brings true colour down to what the terminal has.
    depth = "truecolor" if colors == "auto" else colour_depth(colors)
    return SlotPreview(
        status.slot,
        status.state,
        config,
        session,
        request.columns,
        depth,
        lines=request.lines,
        sources=sources,
        folder=folder,
    )
