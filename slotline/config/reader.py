"""Reading each value by its key's kind. A wrong one is noted and skipped, so the rest draws."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

from slotline.config import keys
from slotline.config.keys import Key
from slotline.config.model import ConfiguredComponent, Line, Placement, Sections, why_not_owned
from slotline.formats.document import Path
from slotline.looks import colour_names
from slotline.looks.styles import DEFAULT_STYLE, STYLES, Style
from slotline.looks.themes import DEFAULT_THEME, THEMES, Theme
from slotline.text import cells
from slotline.text.suggest import meant, unknown

# For each plain kind of key: the types that it takes, and what they are called.
_PLAIN: dict[str, tuple[tuple[type, ...], str]] = {
    "text": ((str,), "text"),
    "icon": ((str,), "text"),
    "switch": ((bool,), "true or false"),
    "whole": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
}
_RIGHTWARD, _LEFTWARD = (
    "\ue0b0\ue0b1\ue0b4\ue0b5\ue0b8\ue0bc\ue0c0❯›»▶",
    "\ue0b2\ue0b3\ue0b6\ue0b7\ue0ba\ue0be\ue0c2❮‹«◀",
)
_MIRROR = str.maketrans(_RIGHTWARD + _LEFTWARD, _LEFTWARD + _RIGHTWARD)


class Mistake(NamedTuple):
    path: Path
    word: str | None  # The word in the key's value that is wrong.
    fault: str  # What is wrong, in words that a rename does not change.


class Reader:
    """Reads values, and collects the `mistakes` in them.

    Args:
        styles, themes: The names that exist.
        line_name: Gives a placed line's own spelling, and notes one that does not exist.
    """

    def __init__(
        self,
        styles: Collection[str] = STYLES,
        themes: Collection[str] = THEMES,
        line_name: Callable[[Path, str], str] = lambda path, name: name,
    ) -> None:
        self._names = {"style": styles, "theme": themes}
        self._line_name = line_name
        self.mistakes: dict[str, Mistake] = {}  # By `key: cause`.

    @property
    def problems(self) -> list[str]:
        return [*self.mistakes]

    def note(self, path: Path, problem: str, word: str | None = None) -> None:
        parts = (
            part if re.fullmatch(r"[\w-]+", part) else json.dumps(part, ensure_ascii=False)
            for part in path
        )
        fault = problem.partition(";")[0].removeprefix(f'"{word}" ')
        self.mistakes.setdefault(f"{'.'.join(parts)}: {problem}", Mistake(path, word, fault))

    # Tables

    def table(self, path: Path, value: Any, known: Collection[str] | None = None) -> dict[str, Any]:
        """`value` as a table, less any key that is not `known`."""
        if not isinstance(value, Mapping):
            if value is not None:
                self.note(path, "must be a table.")
            return {}
        for name in value:
            if known is not None and name not in known:
                self.note((*path, str(name)), unknown("key", name, known))
        return {name: item for name, item in value.items() if known is None or name in known}

    def values(self, path: Path, value: Any, known: Mapping[str, Key]) -> dict[str, Any]:
        """What a table of those keys sets, less whatever is wrong."""
        table = self.table(path, value, known)
        read = {name: self.value((*path, name), item, known[name]) for name, item in table.items()}
        return {name: item for name, item in read.items() if item is not None}

    def spellings(
        self, path: Path, written: Iterable[str], proper: Callable[[str], str | None]
    ) -> dict[str, str]:
        """How the names of a table's entries are written, by their `proper` spelling."""
        found: dict[str, str] = {}
        for name in written:
            if (spelt := proper(name)) and (other := found.setdefault(spelt, name)) != name:
                found[spelt], repeat = (name, other) if name == spelt else (other, name)
                self.note((*path, repeat), f'is a second table for "{spelt}". Make them one.')
        return found

    def owned(self, path: Path) -> bool:
        if problem := why_not_owned(path[-1]):
            self.note(path, f"{problem}.")
        return not problem

    def theme(self, name: str, value: Any) -> Theme:
        colours = self.values(("themes", name), value, keys.THEME)
        return THEMES[colours.pop("base", DEFAULT_THEME)]._replace(**colours)

    def style(self, name: str, value: Any) -> Style:
        own = self.values(("styles", name), value, keys.STYLE)
        base = STYLES[own.pop("base", name if name in STYLES else DEFAULT_STYLE)]
        fields: dict[str, Any] = vars(base) | {"description": "a style of your own"}
        if base.end == base.divider:
            del fields["end"]  # So that it follows a new divider.
        own |= {key: cells.clean(text) for key, text in own.items() if isinstance(text, str)}
        return Style(**fields | own)

    def options(
        self, path: Path, table: dict[str, Any], base: ConfiguredComponent
    ) -> ConfiguredComponent:
        """`base`, with the options in `table` over those that it has."""
        lacking = (table.keys() & keys.SHARED_OPTIONS.keys()) - base.options.keys()
        for option in lacking:
            lacks = "figure to round" if option == "decimals" else "level to compare"
            self.note((*path, option), f"does not apply, since {base.use} has no {lacks}.")
        known = self.table(path, table, [*base.options, *lacking])
        given = {option: value for option, value in known.items() if option not in lacking}
        chosen = self.values(path, given, {option: base.key(option) for option in given})
        component = base._replace(chosen=base.chosen | chosen)
        if table.keys() & {"warn", "critical"} and (cause := component.why_warn_is_unreached()):
            self.note((*path, "warn"), cause)
        return component

    def line(self, name: str, value: Any, source: str) -> Line:
        path = ("lines", name)
        if not isinstance(value, Mapping):  # A bare array is the left side, always.
            return Line(name, source, left=() if value is None else self._side(path, value))
        return Line(name, source, **self.values(path, value, keys.LINE))

    def placement(self, path: Path, value: Any) -> Placement | None:
        entry = self.table(path, value, keys.PLACEMENT) if isinstance(value, Mapping) else {}
        if not isinstance(line := entry.pop("line", value), str):
            self.note(path, 'an entry is the name of a line, or { line = "name", style, hidden }.')
            return None
        rest = self.values(path, entry, keys.PLACEMENT)
        return Placement(self._line_name(path, line), **rest)

    # Values

    def value(self, path: Path, value: Any, key: Key) -> Any:
        """What `value` means for a key of that kind, or None if it is wrong."""
        if value is None:
            return None
        match key.kind:
            case "choice":
                # A choice that is a number needs no quotes.
                given = str(value) if any(map(str.isdecimal, key.choices)) else value
                name = self.choice(path, given, key.noun, key.choices)
                return int(name) if name and isinstance(key.default, int) else name
            case "style" | "theme":
                return self.choice(path, value, key.kind, self._names[key.kind])
            case "colour":
                return self._colour(path, value)
            case "hex":
                return self._hex(path, value)
            case "hues":
                return self._hues(path, value, key.most or 0)
            case "glyphs":
                return self._glyphs(path, value)
            case "top":  # `false` does without a weaker table's top line.
                return None if value in (False, "") else self.placement(path, value)
            case "stack":
                return self.stack(path, value)
            case "side":
                return self._side(path, value)
            case "texts":
                return self._texts(path, value)
            case "table":
                return self.values(path, value, key.keys)
        return self._plain(path, value, key)

    def _plain(self, path: Path, value: Any, key: Key) -> Any:
        types, noun = _PLAIN[key.kind]
        if type(value) not in types:
            self.note(path, f"must be {noun}.")
        elif int in types and not value >= key.least:
            self.note(path, f"must be at least {key.least}.")
        elif key.most and value > key.most:
            self.note(path, f"must be at most {key.most}.")
        else:
            return value
        return None

    def choice(self, path: Path, value: Any, noun: str, valid: Collection[str]) -> str | None:
        """The valid name that `value` is, in any letter case."""
        if (name := meant(value, valid)) is None:
            self.note(path, unknown(noun, value, valid), str(value))
        return name

    def _texts(self, path: Path, value: Any) -> dict[str, str]:
        """`value` as a table of text, less any other entry."""
        table = self.table(path, value)
        for name, item in table.items():
            if isinstance(item, Mapping):  # TOML has split a bare key, such as gpt-5.1, at its dot.
                self.note((*path, name), "must be text; a key with a dot in it needs quotes.")
            else:
                self.value((*path, name), item, Key("text"))
        return {name: item for name, item in table.items() if isinstance(item, str)}

    def _colour(self, path: Path, value: Any) -> str | None:
        if colour := colour_names.spelling(value):
            return colour
        if isinstance(value, str) and value[:1].isalpha():
            self.note(path, unknown("colour", value, colour_names.COLOUR_NAMES))
        else:
            spellings = 'a name, a number from 0 to 255, "#rgb" or "#rrggbb"'
            self.note(path, f"must be a colour: {spellings}.")
        return None

    def _hex(self, path: Path, value: Any) -> str | None:
        if not (colour := colour_names.hex_colour(value)):
            self.note(path, 'must be a colour such as "#7aa9f7".')
        return colour

    def _hues(self, path: Path, value: Any, most: int) -> tuple[str, ...] | None:
        if not isinstance(value, list | tuple) or len(value) > most:
            self.note(path, f"must be an array of at most {most} colours.")
            return None
        hues = []
        for colour in filter(None, (self._colour(path, one) for one in value)):
            if colour in (*colour_names.THEME_COLOURS, colour_names.TERMINALS_OWN):
                remedy = 'give an ANSI name, a number or "#rrggbb"'
                self.note(path, f'cannot hold "{colour}"; {remedy}.')
            else:
                hues.append(colour)
        return tuple(hues)

    def _glyphs(self, path: Path, value: Any) -> tuple[str, ...] | None:
        """For the left side and the right. Given once, arrows are turned round for the right."""
        pair = [value, value.translate(_MIRROR)] if isinstance(value, str) else value
        if isinstance(pair, list | tuple) and [type(one) for one in pair] == [str, str]:
            return tuple(map(cells.clean, pair))
        self.note(path, "must be text, or a pair of texts for the left side and the right.")
        return None

    def _side(self, path: Path, value: Any) -> Sections:
        """A flat array is one section; a nested one is a section per inner array."""
        if not isinstance(value, list | tuple):
            self.note(path, 'must be an array of components, such as ["dir", "git/branch"].')
            return ()
        nested = [isinstance(item, list | tuple) for item in value]
        sections = (
            [value]
            if not any(nested)
            else [item if inner else [item] for item, inner in zip(value, nested, strict=True)]
        )
        if any(nested) and not all(nested):
            valid = json.dumps(sections, ensure_ascii=False, default=str)
            self.note(path, f"mixes components and sections; did you mean {valid}?")
        if not all(isinstance(item, str | dict) for section in sections for item in section):
            self.note(path, 'a section may hold only names, and tables such as { use = "dir" }.')
        found = (tuple(one for one in part if isinstance(one, str | dict)) for part in sections)
        return tuple(section for section in found if section)

    def stack(self, path: Path, value: Any) -> tuple[Placement, ...]:
        if not isinstance(value, list | tuple):
            self.note(path, 'must be an array of lines, such as ["session", "git"].')
            return ()
        stack: dict[str, Placement] = {}
        for placement in filter(None, (self.placement(path, entry) for entry in value)):
            if stack.setdefault(placement.line, placement) is not placement:
                self.note(path, f'"{placement.line}" is placed twice.', placement.line)
        return tuple(stack.values())
