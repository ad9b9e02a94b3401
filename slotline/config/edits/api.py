"""The lines API: every change to the bar, for scripts, the command line and the app alike."""

import builtins
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal

from slotline.config import ORIGINAL
from slotline.config.config import Config
from slotline.config.edits import presets, renaming
from slotline.config.edits.rearrange import free_name
from slotline.config.edits.writing import read_placement, write_line, write_stack, write_top
from slotline.config.file import ConfigFile
from slotline.config.model import CONNECTOR_PREFIX, Line, LineState, Placement
from slotline.config.overrides import Target
from slotline.config.reader import Reader
from slotline.config.text import ConfigText
from slotline.looks.icons import ICON_SETS
from slotline.looks.styles import STYLES
from slotline.system.errors import ChangedError, ConfigError
from slotline.text.suggest import meant, unknown

Entry = str | Mapping[str, Any]
Definition = Iterable[Any] | Mapping[str, Any]
READ: Any = ...  # No argument: the call reads instead of setting.


class Lines:
    """The shared stack or, given a harness's id or any other target, that one's own.

    A stack of its own starts as a copy of the one that it had.
    """

    def __init__(self, file: ConfigFile, target: Target | str | None = None) -> None:
        self.file = file
        self.target = target if isinstance(target, Target) else Target(target)
        self.harness = self.target.harness

    # Reading

    def config(self) -> Config:
        """The config, as it is where the target holds."""
        return self.file.load().at(self.target.folders)

    def list(self) -> builtins.list[LineState]:
        """Every registered line: the placed ones in stack order, then the unplaced."""
        return self.config().states(self.harness)

    # Defining

    def create(self, name: str, definition: Definition) -> Callable[[], None]:
        """Register a line, without placing it. Calling the result removes it again."""
        with self.editing() as (text, config):
            line = read_line(name, definition, config.styles)
            existing = _exactly(config, name)
            # A plugin's module that a script imports creates what the plugin has already.
            if existing and existing != line._replace(source="plugin"):
                raise ConfigError(f'The line "{name}" exists already. Choose another name.')
            if not existing:
                write_line(text, config, line)

        def dispose() -> None:
            line = _exactly(self.file.load(), name)
            if line and line.source == "config":
                self.delete(name)

        return dispose

    def redefine(self, name: str, definition: Definition) -> None:
        """Change a line of one's own."""
        with self.editing() as (text, config):
            write_line(text, config, read_line(_own(config, name), definition, config.styles))

    def rewrite(self, old: Line, new: Line, alone: bool = False) -> str:
        """Change a line that is still `old`, and return its name: a built-in is copied first.

        With `alone`, no bar but the target's changes: it gets a copy of a line that others have.
        """
        with self.editing() as (text, config):
            if config.line(name := old.name) != old:
                raise ChangedError("The row has changed in the meantime. Try again.")
            if new == old:
                return name
            if alone and self.target != Target() and self._shares(config, name):
                name = self._copy_for_target(text, config, old)
            elif old.source != "config":
                name = own_copy(text, config, old)
            write_line(text, config, read_line(name, new.definition(), config.styles))
        return name

    def delete(self, name: str) -> None:
        """Remove a line of one's own, or one that no longer exists, from every stack."""
        with self.editing() as (text, config):
            if not (gone := _missing(config, name)):
                text.put(("lines", gone := _own(config, name)), None)
            unplace(text, config, gone)

    def fork(self, name: str, new_name: str, definition: Definition | None = None) -> None:
        """Put a line of one's own wherever `name` is placed. One's own line is thereby renamed."""
        with self.editing() as (text, config):
            old = config.line_meant(name)
            if _exactly(config, new_name):
                raise ConfigError(f'The line "{new_name}" exists already. Choose another name.')
            new = old.definition() if definition is None else definition
            line = read_line(new_name, new, config.styles)
            replace = renaming.rename if old.source == "config" else renaming.redirect
            replace(text, "lines", old.name, new_name)
            write_line(text, config, line)

    # Placing

    def set(self, entries: Iterable[Entry]) -> None:
        """Replace the stack, top to bottom. An entry is a name or `{line, style, hidden}`."""
        with self.editing() as (text, config):
            reader = Reader(config.styles)
            stack = reader.stack(("stack",), entries if isinstance(entries, str) else [*entries])
            if reader.problems:
                raise ConfigError(reader.problems[0])
            named = [one._replace(line=config.line_meant(one.line).name) for one in stack]
            self._put_stack(text, config, named)

    def show(self, name: str) -> None:
        """Show a line. One that was never placed is appended."""
        self._update(name, lambda placement, placed: placement._replace(hidden=False))

    def hide(self, name: str) -> None:
        """Hide a line. It keeps its place, unless it no longer exists."""
        if _missing(self.file.load(), name):
            self.delete(name)
            return
        self._update(
            name, lambda placement, placed: placement._replace(hidden=True) if placed else None
        )

    def take_out(self, name: str) -> None:
        """Take a line out of this bar. It can be shown again, and other stacks keep it."""
        with self.editing() as (text, config):
            top, stack = config.arrangement(self.harness)[:2]
            if top and top.line == name:
                self.clear_top(text, config)
            if any(one.line == name for one in stack):
                self._put_stack(text, config, [one for one in stack if one.line != name])

    def toggle(self, name: str) -> bool:
        """Flip a line, and say whether it now shows."""
        if _missing(self.file.load(), name):
            self.delete(name)
            return False
        return not self._update(
            name,
            lambda placement, placed: placement._replace(hidden=placed and not placement.hidden),
        ).hidden

    def restyle(self, name: str, style: str | None) -> None:
        """Give one placement its own style, or with None take that away."""

        style = _style(self.file.load(), style)

        def restyled(placement: Placement, placed: bool) -> Placement:
            return placement._replace(style=style, hidden=placement.hidden or not placed)

        self._update(name, restyled)

    def move(self, name: str, to: Literal["up", "down"] | int) -> None:
        """Move a placed line by one step, or to an index in the stack: 0 is the first."""
        with self.editing() as (text, config):
            arrangement, line = config.arrangement(self.harness), config.line_meant(name).name
            if arrangement.top and arrangement.top.line == line:
                raise ConfigError(f'"{line}" is the top line. Clear that to move it in the stack.')
            stack = config.placements(self.harness)[bool(arrangement.top) :]
            order = [placement.line for placement in stack]
            if line not in order:
                raise ConfigError(f'"{line}" is not placed. Show it first.')
            if to not in ("up", "down") and (type(to) is not int or to < 0):
                raise ConfigError(f'A line moves "up", "down" or to an index from 0, not {to!r}.')
            index = order.index(line)
            goal = to if isinstance(to, int) else index + (1 if to == "down" else -1)
            stack.insert(max(goal, 0), stack.pop(index))
            if stack[-1] == Placement(ORIGINAL) and stack[-1] not in arrangement.stack:
                stack.pop()  # It is there without being said.
            for index, placement in enumerate(arrangement.stack):
                if arrangement.top and placement.line == arrangement.top.line:
                    stack.insert(index, placement)  # For when it is the top line no longer.
            self._put_stack(text, config, stack)

    def top(
        self, name: str | None = READ, *, style: str | None = None, hidden: bool = False
    ) -> Placement | None:
        """The one top line. It is first set to `name`, or with None cleared, if that is given."""
        if name is not READ:
            with self.editing() as (text, config):
                if name is None:
                    self.clear_top(text, config)
                else:
                    line = config.line_meant(name).name
                    self._put_top(text, config, Placement(line, _style(config, style), hidden))
        return self.config().arrangement(self.harness).top

    # Looks and options

    def style(self, style: str = READ) -> str:
        """Set or read the default style. A line's own beats it, and a placement's beats both."""
        if style is not READ:
            self._set(("style",), _style(self.file.load(), style))
        return self.config().arrangement(self.harness).style

    def theme(self, theme: str = READ) -> str:
        """Set or read the theme."""
        if theme is not READ:
            self._set(("theme",), meant(theme, self.file.load().themes) or theme)
        return self.config().arrangement(self.harness).theme

    def icons(self, icons: str = READ) -> str:
        """Set or read the icon set: "none", "unicode" or "nerd"."""
        if icons is not READ:
            self._set(("icons",), meant(icons, ICON_SETS) or icons)
        return self.config().arrangement(self.harness).icons

    def ambiguous_width(self, cells: int = READ) -> int:
        """Set or read the cells, 1 or 2, in which the terminal draws glyphs such as `│`."""
        if cells is not READ:
            self._set(("ambiguous_width",), cells)
        return self.config().arrangement(self.harness).ambiguous_width

    def set_option(self, name: str, value: int | bool | None) -> None:
        """Set one of the slot's options, or with None leave it to its default."""
        self._set(("options", name), value)

    def set_component(self, name: str, options: Mapping[str, Any]) -> None:
        """Set a component's options, or define one of one's own. None removes an option."""
        with self.editing() as (text, config):
            for option, value in options.items():
                text.put((*config.component_key(name), option), value)

    def set_own_stack(self, own: bool) -> None:
        """Give the target a copy of the stack that it has, or make it follow a weaker one again.

        A preset goes whole: with its stack go the looks that it had set.
        """
        with self.editing() as (text, config):
            if own:
                stack = config.arrangement(self.harness).stack
                self._put_stack(text, config, stack)
            elif self.target != Target():
                for key in ("stack", "top", *presets.looks_in(config.tables.set_by(self.target))):
                    text.put((*config.tables.key_of(self.target), key), None)

    @contextmanager
    def editing(self) -> Iterator[tuple[ConfigText, Config]]:
        """`ConfigFile.editing`, with the config as it is where the target holds."""
        with self.file.editing() as (text, config):
            yield text, config.at(self.target.folders)

    def clear_top(self, text: ConfigText, config: Config) -> None:
        """In an override, `false` masks the top line of a weaker table."""
        masks = self.target != Target() and config.tables.arrangement(self.target.weaker).top
        text.put((*config.tables.key_of(self.target), "top"), False if masks else None)

    def _shares(self, config: Config, name: str) -> bool:
        """Whether another bar has that line of the target's too."""
        if name not in (placed := [one.line for one in config.placements(self.harness)]):
            whose = self.target.title
            raise ConfigError(f'The bar for {whose} has no "{name}"; it has {", ".join(placed)}.')
        return name in config.placed_anywhere(except_in=self.target)

    def _copy_for_target(self, text: ConfigText, config: Config, line: Line) -> str:
        """Put a copy in the line's place, in the target's table alone. Returns the copy's name."""
        top, stack = config.arrangement(self.harness)[:2]
        if top and top.line == line.name:
            self._put_top(text, config, top)
        if any(one.line == line.name for one in stack):
            self._put_stack(text, config, stack)
        table = kind, owner = config.tables.key_of(self.target)
        name = free_name(f"{line.name}-{owner if kind == 'harness' else kind}", config.lines())
        renaming.redirect(text, "lines", line.name, name, within=table)
        write_line(text, config, line._replace(name=name))
        return name

    def _set(self, path: tuple[str, ...], value: Any) -> None:
        with self.editing() as (text, config):
            text.put((*config.tables.key_of(self.target), *path), value)

    def _put_top(self, text: ConfigText, config: Config, top: Placement) -> None:
        write_top(text, config, config.tables.key_of(self.target), top)

    def _put_stack(self, text: ConfigText, config: Config, stack: Iterable[Placement]) -> None:
        write_stack(text, config, config.tables.key_of(self.target), stack)

    def _update(
        self, name: str, update: Callable[[Placement, bool], Placement | None]
    ) -> Placement:
        """Change a line's placement. `update` is also told whether it had one."""
        with self.editing() as (text, config):
            line = config.line_meant(name).name
            top, stack = config.arrangement(self.harness)[:2]
            old = next((one for one in config.placements(self.harness) if one.line == line), None)
            new = update(old or Placement(line), old is not None)
            if new is None or new == old:
                return new or Placement(line, hidden=True)
            if old is top and top is not None:
                self._put_top(text, config, new)
            elif old in stack:
                self._put_stack(text, config, [new if one is old else one for one in stack])
            else:
                # Hiding the original wrote it at the end. It was never placed there by choice.
                end = len(stack) - (bool(stack) and stack[-1].line == ORIGINAL)
                self._put_stack(text, config, [*stack[:end], new, *stack[end:]])
        return new


def read_line(name: str, definition: Definition, styles: Collection[str] = STYLES) -> Line:
    """A line from a script's arguments. Raises where the config would note a problem."""
    reader = Reader(styles)
    reader.owned(("lines", name))
    listed = definition if isinstance(definition, Mapping | str) else [*definition]
    line = reader.line(name, listed, "config")
    if reader.problems:
        raise ConfigError(reader.problems[0])
    return line


def own_copy(text: ConfigText, config: Config, line: Line) -> str:
    """Put a copy wherever a built-in's or a plugin's line is placed. Returns the copy's name."""
    name = free_name(line.name, config.lines())
    renaming.redirect(text, "lines", line.name, name)
    write_line(text, config, line._replace(name=name))
    return name


def unplace(text: ConfigText, config: Config, name: str) -> None:
    """Take a line out of every stack, and from the top of every bar."""
    for target in config.tables.targets():
        table, own = config.tables.key_of(target), config.tables.set_by(target)
        if (top := own.get("top")) and top.line == name:
            text.put((*table, "top"), None)
        if any(placement.line == name for placement in own.get("stack", ())):
            written = text.get((*table, "stack"))
            placed = ((entry, read_placement(config, entry)) for entry in written)
            text.put((*table, "stack"), [e for e, one in placed if not one or one.line != name])


def _exactly(config: Config, name: str) -> Line | None:
    """For a name that is being defined, which may differ from another in letter case alone."""
    line = config.line(name)
    return line if line and line.name == name else None


def _missing(config: Config, name: str) -> str | None:
    """The line's full name, if a stack has it and nothing defines it, as after an uninstall."""
    placed = config.placed_anywhere()
    full = name if config.line(name) or name in placed else CONNECTOR_PREFIX + name
    return full if full in placed and config.line(full) is None else None


def _own(config: Config, name: str) -> str:
    line = config.line_meant(name)
    if line.source != "config":
        raise ConfigError(f'"{name}" is a {line.source} line. Copy it, and change the copy.')
    return line.name


def _style(config: Config, style: str | None) -> str | None:
    if (name := meant(style, config.styles)) is None and style is not None:
        raise ConfigError(unknown("style", style, config.styles))
    return name
