"""The bar as a harness would draw it, from the code that `render` runs."""

from __future__ import annotations

import json
import os
import shutil
import time
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from slotline.backends.preview import samples
from slotline.backends.slots.commands import owners
from slotline.backends.slots.commands.slot_contents import SlotContents
from slotline.backends.slots.reading.state import SlotState
from slotline.backends.slots.slot import Slot, locate, project_folder
from slotline.config import ORIGINAL
from slotline.config.blueprint import (
    Blueprint,
    component_blueprint,
    connector_placements,
    make_blueprint,
)
from slotline.config.config import Config
from slotline.config.model import ConfiguredComponent, Placement
from slotline.harnesses.base import Harness
from slotline.harnesses.facts import Facts
from slotline.render.compose import Bar
from slotline.render.main import draw
from slotline.render.original import Original
from slotline.render.rows import LineDrawer
from slotline.render.slot_lookup import ActiveSlot
from slotline.render.viewport import Viewport, colour_depth, patience
from slotline.session import payload as payloads
from slotline.session.context import Context
from slotline.session.memory import latest_facts
from slotline.session.sources import Sources
from slotline.stash.location import OUR_HOST
from slotline.stash.our_command import our_argument
from slotline.system import cache
from slotline.text.spans import Span

if TYPE_CHECKING:
    from slotline.jobs.outcome import Outcome


_NO_FIGURES = ("session_id", "version", "model_id", "model_name")


class SessionToDraw(NamedTuple):
    """A session to draw.

    Attributes:
        seen: When it was last drawn for real. None for a sample.
        real_facts: What is known for sure, where `facts` are made up. Commands get only these.
    """

    harness: Harness
    facts: Facts
    payload: bytes
    now: float
    seen: float | None = None
    real_facts: Facts | None = None


def session_to_draw(
    harness: Harness, folder: str, now: float, scenario: str | None = None
) -> SessionToDraw:
    """The harness's latest real session or, before there is one, a sample in `folder`."""
    seen, facts = latest_facts(harness.id) or (None, samples.sample(harness, folder, now))
    real = facts if seen else {name: facts[name] for name in facts if name in _NO_FIGURES}
    if scenario:
        facts = samples.in_scenario(harness, facts, scenario, now)
    return SessionToDraw(
        harness, facts, json.dumps(harness.payload_of(facts)).encode(), now, seen, real
    )


def real_session(harness: Harness, facts: Facts, now: float) -> SessionToDraw:
    """A live session, from the facts of its latest render."""
    payload = json.dumps(harness.payload_of(facts)).encode()
    return SessionToDraw(harness, facts, payload, now, now, facts)


def session_from_payload(harness: Harness, payload: bytes, now: float) -> SessionToDraw:
    return SessionToDraw(harness, harness.read_facts(payloads.parse(payload)), payload, now, now)


def sources_for_commands(session: SessionToDraw, folder: str | None = None) -> Sources:
    """What a command that a preview runs is given: no made-up figure, and a folder that is safe.

    That is the folder of a real session, in which the harness has run it already, or one that the
    person has asked for. Otherwise it is an empty one, since a command may run what it finds there.
    """
    facts, payload = (
        session.facts if session.real_facts is None else session.real_facts,
        session.payload,
    )
    own = facts.get("cwd") or facts.get("launch_dir")
    usable = own and os.path.isdir(own)
    if not usable:
        folder = folder or _empty_folder()
        facts = facts | {"cwd": folder, "launch_dir": folder, "project_dir": folder}
    if session.real_facts is not None:
        payload = json.dumps(session.harness.payload_of(facts)).encode()
    return Sources(session.harness, facts, payload, session.now, preview=True)


def _empty_folder() -> str:
    folder = cache.path("empty")
    try:
        os.close(cache.create(f"{folder}/.keep"))
    except OSError:
        return os.path.abspath(os.sep)
    return folder


def sources_of(session: SessionToDraw, run_project: bool = False) -> Sources:
    """With `run_project`, custom commands run in the session's folder, even a sample's."""
    kind = Sources if session.seen else samples.SampleSources
    sources = kind(session.harness, session.facts, session.payload, session.now, preview=True)
    sources.for_commands = sources_for_commands(session, sources.project() if run_project else None)
    return sources


def profile_of(slot: Slot) -> str:
    """The folder of the harness that draws the slot."""
    return slot.folder if slot.scope == "user" else slot.harness.folder()


class SlotPreview:
    """One slot's bar, in a terminal of `columns`. A slot that is off is drawn as if it were on.

    Args:
        lines: The terminal's height, on which some harnesses' row cap depends.
        sources: Those of an earlier preview of the same session, so that git is not asked again.
        folder: Whose project's bar is drawn. By default the slot's project, or the current folder.
    """

    def __init__(
        self,
        slot: Slot,
        state: SlotState | None,
        config: Config,
        session: SessionToDraw,
        columns: int,
        depth: str | None = "truecolor",
        *,
        lines: int | None = None,
        sources: Sources | None = None,
        folder: str | None = None,
    ) -> None:
        self.profile = profile_of(slot)
        self.folder = folder or slot.project or project_folder(None)
        self.config = config.here([self.profile], self.folder)
        self.session = session
        self.columns = columns
        self.harness = harness = slot.harness
        link = state and state.link()
        self.held = bool(link)
        self.connector = our_argument(link.command, "--connector") if link else None

        found = state.value if state else None
        wanted = SlotContents(OUR_HOST, "", config.options(slot.harness.id, self.connector))
        keys = wanted.keys_for(slot, link.inherited if link else found)
        self.slot = ActiveSlot(harness, OUR_HOST, slot.scope, slot.project or os.curdir, slot.path)
        self.slot.value = (found if isinstance(found, dict) else {}) | keys
        self.slot.displaced = link.displaced if link else state and state.as_displaced()

        known = columns if harness.has_width else config.arrangement(harness.id).width
        width = known and harness.usable_width(known, self.slot.value, session.facts)
        self.viewport = Viewport(harness, self.slot.value, width, lines, depth)
        self.sources = sources or sources_of(session)
        self.sources.now, self.sources.harness_folder = session.now, self.profile
        self.patience = patience(harness, self.slot.value)

    @classmethod
    def in_this_terminal(
        cls,
        state: SlotState | None,
        config: Config,
        session: SessionToDraw,
        columns: int | None = None,
        run_project: bool = False,
        folder: str | None = None,
    ) -> SlotPreview:
        """Of the harness's user slot, with this terminal's colours and, by default, its width."""
        here = config.here([session.harness.folder()], folder or project_folder(None))
        depth = colour_depth(here.arrangement(session.harness.id).colors)
        columns = columns or shutil.get_terminal_size((120, 40)).columns
        sources = sources_of(session, run_project)
        return cls(
            locate(session.harness),
            state,
            config,
            session,
            columns,
            depth,
            sources=sources,
            folder=folder,
        )

    @property
    def indent(self) -> int:
        """The columns that the harness leaves empty before each row."""
        return self.harness.margin // 2 + self.harness.slot.padding(self.slot.value)

    @cached_property
    def original(self) -> tuple[str, str] | None:
        """The original's command, and the scope that it comes from."""
        return self.slot.original()

    @property
    def shows_original(self) -> bool:
        placed = self.config.placements(self.harness.id)
        showing = any(one.line == ORIGINAL and not one.hidden for one in placed)
        return showing and not self.connector and self.original is not None

    @property
    def may_run_original(self) -> bool:
        """Whether it may be run unasked: we hold the slot, and it comes from no project's files."""
        found = self.original if self.held and self.shows_original else None
        if found is None or found[1] not in ("user", "user-local", "defaults"):
            return False
        return self.is_in_a_real_session or not owners.names_a_project_file(found[0])

    @property
    def is_in_a_real_session(self) -> bool:
        """Whether commands run in a session's own folder, and not in an empty one."""
        return (
            self.session.seen is not None
            and sources_for_commands(self.session).cwd == self.sources.cwd
        )

    def run_original(
        self, seconds: float | None = None, runner: str = "", asked: bool = False
    ) -> Outcome | None:
        """Run it, waiting `seconds` or as long as a render would. If `asked`, in this folder."""
        if self.original is None:
            return None
        sources = sources_for_commands(self.session, self.sources.project() if asked else None)
        command, deadline = self.original[0], time.time() + (seconds or self.patience)
        # Unless the harness says how wide it is, a command finds the terminal that we are in.
        environment = {"COLUMNS": str(self.columns)}
        return Original(self.slot, command, sources, deadline, runner, environment).outcome()

    def blueprint(self, placements: list[Placement] | None = None) -> Blueprint:
        if placements is None and self.connector:
            placements = connector_placements(self.connector)
        return make_blueprint(self.config, self.harness.id, placements, self.viewport.depth)

    def draw(self, original: bytes = b"", blueprint: Blueprint | None = None) -> Bar:
        """The bar, with `original` as what the original has printed."""
        blueprint, deadline = blueprint or self.blueprint(), time.time() + self.patience
        outputs = {ORIGINAL: original}
        return draw(blueprint, self.slot, self.sources, self.viewport, deadline, outputs)

    def sample(self, placement: Placement, width: int) -> tuple[Span, ...]:
        """One line's first row, whether or not it is placed."""
        blueprint = self.blueprint([placement._replace(hidden=False)])
        blueprint["troubled"] = False
        viewport = Viewport(self.harness, self.slot.value, width, None, self.viewport.depth)
        bar = draw(blueprint, self.slot, self.sources, viewport, time.time() + 1, {ORIGINAL: b""})
        return tuple(bar.shown[0].spans) if bar.shown else ()

    def values(self, components: list[ConfiguredComponent], sample: bool = False) -> dict[str, str]:
        """What each component shows now or, with `sample`, in a session that has everything.

        One that shows nothing is left out.
        """
        if sample:
            components = [*map(samples.for_sample, components)]
        blueprint, section = self.blueprint([]), [*map(component_blueprint, components)]
        row: Any = {"plugin": None, "sides": [[section]]}
        blueprint["rows"], blueprint["plugins"] = [row], any(one.plugin for one in components)
        real = Context(self.sources, self.viewport.width)
        context = samples.FullContext(self.session.now) if sample else real
        drawer = LineDrawer(blueprint, context, self.viewport, time.time() + 1)
        return {one["name"]: item.full for one in section if (item := drawer.item(one))}
