"""The palette: every action of the app, by name. After a command's name come its own choices."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from textual.dom import DOMNode

from slotline.backends.preview.live import AppView
from slotline.screens import text
from slotline.screens.menus import config_history, presets
from slotline.screens.menus import line_commands as lines
from slotline.screens.menus import slot_commands as slots
from slotline.screens.picker.offer import Choice, Offer
from slotline.screens.state.store import Store
from slotline.screens.widgets.keys import Actor, declared, spelled


class Command(NamedTuple):
    """`edits` is the config key that it changes, which may be shared or a harness's own."""

    name: str
    does: str
    choices: Callable[[Store, AppView, str], Iterable[Choice]]
    edits: str | None = None
    verb: str = "Choose"
    empty: str = "Nothing matches."
    examples: bool = False


def _flipping(name: str, does: str, goal: bool | None, empty: str) -> Command:
    return Command(name, does, partial(lines.flips, goal), "stack", "Flip", empty, examples=True)


COMMANDS = (
    _flipping("lines toggle", "Show or hide lines, one after another", None, "No such line."),
    _flipping("lines on", "Show a line", True, "No such line is off."),
    _flipping("lines off", "Hide a line; it keeps its place", False, "No such line is on."),
    Command("lines move", "Move a line up or down", lines.moves, "stack", "Move"),
    Command("lines top", "Choose the line that is drawn first", lines.tops, "stack", examples=True),
    Command("lines style", "Try the styles, and choose one", lines.styles, "style"),
    Command("theme", "Try the bar's themes, and choose one", lines.themes, "theme"),
    Command("icons", "Try the icon sets, and choose one", lines.icon_sets, "icons"),
    Command(
        "ambiguous width",
        "Say how wide your terminal draws signs such as │",
        lines.ambiguous_widths,
        "ambiguous_width",
    ),
    Command("preset", "Try the ready-made bars, and apply one", presets.choices, "stack", "Apply"),
    Command("own stack", "Give one harness a bar of its own, or share again", lines.own_stacks),
    Command("on", "Take a harness's slot, in any scope", slots.to_turn_on, verb="Turn on"),
    Command(
        "off", "Give a slot back", slots.to_turn_off, verb="Turn off", empty="No such slot is on."
    ),
    Command(
        "stash list",
        "Restore any line that was displaced",
        slots.originals,
        verb="Restore",
        empty="No such line was displaced.",
    ),
    Command(
        "config history",
        "See the config's earlier texts, and how each differs",
        config_history.differences,
        verb="Compare",
        empty="No such earlier text.",
    ),
    Command(
        "config restore",
        "Put back an earlier text of the config",
        config_history.restores,
        verb="Restore",
        empty="No such earlier text.",
    ),
    Command("import", "Convert another tool's layout", slots.imports, verb="Import"),
    Command("scenario", "Preview the bar at an extreme", slots.scenarios),
    Command("width", "Preview the bar in a narrower terminal", slots.widths),
)
# Those of the editor's actions that need no line to be selected, and so can open it.
_IN_THE_EDITOR = {
    "line new": "Add a row: an empty one, or a ready-made one",
    "looks": "Set the theme, style and icons, or make your own",
    "options": "Set the refresh interval, padding and row cap",
    "stack own": "Give this harness its own stack, or share again",
}


class Palette:
    """A menu. `actors` are the nodes whose bindings are commands too."""

    def __init__(self, store: Store, actors: list[DOMNode]) -> None:
        self._store = store
        self._actors = actors

    def __call__(self, typed: str) -> Offer:
        view, typed = self._store.view, typed.lstrip(": ")
        assert view is not None
        for command in COMMANDS:
            if typed.startswith(f"{command.name} "):
                return self._inside(command, view, text.name(typed[len(command.name) :].strip()))
        choices = [
            Choice(
                one.name,
                text.cell(one.does, text.QUIET),
                extra=text.cell("›", text.QUIET),
                completion=f"{one.name} ",
            )
            for one in COMMANDS
        ]
        choices += self._actions()
        if typed:  # So that "git" or "plain" alone finds its command.
            choices += self._spelled_out(view)
        return Offer("Palette", choices, typed, "No command matches.")

    def _inside(self, command: Command, view: AppView, typed: str) -> Offer:
        choices = [
            choice._replace(completion=f"{command.name} {choice.name}")
            for choice in command.choices(self._store, view, typed)
        ]
        title = command.name
        if command.edits == "stack":
            title += f" · {view.stack_name}"
        elif command.edits:
            own = view.owner_of(command.edits)
            title += f" · {own.title} alone" if own else " · every harness"
        loading = command.edits == "stack" and not view.states
        empty = "Loading your plugins…" if loading else command.empty
        return Offer(title, choices, typed, empty, command.verb, command.examples)

    def _actions(self) -> Iterable[Choice]:
        found: dict[str, Choice] = {}
        for node in self._actors:
            for binding in (one for kind in type(node).__mro__ for one in declared(kind)):
                name, action = str(binding.id), binding.action.partition("(")[0]
                if name != "palette" and isinstance(node, Actor) and node.allows(action):
                    here = node.screen.is_active  # Elsewhere, its key means something else.
                    choice = Choice(
                        name,
                        text.cell(binding.tooltip, text.QUIET),
                        partial(node.app.run_action, binding.action, node),
                        extra=text.cell(spelled(binding) if here else "", text.KEY),
                    )
                    found.setdefault(name, choice)
        for name, does in _IN_THE_EDITOR.items():
            run = partial(self._store.app.run_action, f"open('lines', {name!r})")
            found.setdefault(name, Choice(name, text.cell(does, text.QUIET), run))
        return found.values()

    def _spelled_out(self, view: AppView) -> Iterator[Choice]:
        for command in COMMANDS:
            # `lines on` and `lines off` say which way, and nobody knows a text by its id.
            if command.name in ("lines toggle", "config history", "config restore"):
                continue
            for choice in command.choices(self._store, view, ""):
                detail = (
                    text.cell(choice.about or command.does, text.QUIET)
                    if command.examples
                    else choice.detail
                )
                name = f"{command.name} {choice.name}"
                yield Choice(name, detail, choice.run, trial=choice.trial)
