"""A component is a value, a line arranges components, and a placement orders a line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from slotline.components.base import BASIC
from slotline.config.keys import KINDS, SHARED_OPTIONS, Key, own_option

# One entry of a line, as it is written: a component's name, or a table of options in place.
Item = str | dict[str, Any]
Sections = tuple[tuple[Item, ...], ...]
SIDES = ("left", "middle", "right")
# A table need not say which component it uses if one of these keys does.
IMPLIED = {"command": "command", "url": "link", "text": "text"}
CONNECTOR_PREFIX = "connector:"
_OWNED = re.compile(r"\w[\w.-]*:\w[\w./-]*")


def why_not_owned(name: str) -> str | None:
    """Why `name` is not of the form owner:name, or None. Bare names are kept for built-ins."""
    if _OWNED.fullmatch(name):
        return None
    suggestion = re.sub(r"[^\w./-]+", "-", name.rpartition(":")[2]).strip("-./") or "name"
    return f'"{name}" must have the form owner:name, such as "me:{suggestion}"'


def component_name(item: Item) -> str:
    """The component that an item or a table of one's own uses, as written. "" if it names none."""
    if isinstance(item, str):
        return item
    return str(item.get("use") or next((IMPLIED[key] for key in IMPLIED if key in item), ""))


def with_options(item: Item, options: Mapping[str, Any]) -> Item:
    """The item with those options in place. None removes one."""
    name, table = component_name(item), {"use": item} if isinstance(item, str) else item
    table = {key: value for key, value in {**table, **options}.items() if value is not None}
    if component_name(table) != name:  # The key that implied it has gone.
        table = {"use": name} | table
    return name if table.keys() == {"use"} else table


class ConfiguredComponent(NamedTuple):
    """A component with the person's options.

    Attributes:
        name: Its own or, for an item that has an `id`, that.
        use: The name of the function that draws it: a built-in's, or its own if `plugin` has it.
        defaults: The options as its code declares them.
        chosen: The options that the config sets.
    """

    name: str
    use: str
    description: str
    defaults: dict[str, Any]
    chosen: dict[str, Any] = {}
    plugin: str | None = None

    @property
    def options(self) -> dict[str, Any]:
        """Every option that it takes, with its value. None is unset."""
        takes = ("all", "levels") if self.plugin or "warn" in self.defaults else ("all",)
        shared = {
            name: one.default for name, one in SHARED_OPTIONS.items() if one.taken_by in takes
        }
        return self.defaults | shared | self.defaults | self.chosen

    def definition(self) -> dict[str, Any]:
        """As the config spells a component of one's own."""
        return {"use": self.use, **self.chosen}

    def is_argument(self, option: str) -> bool:
        """Whether the option goes to the component's function, and has no other effect."""
        return option in self.defaults and option not in BASIC

    def is_shared(self, option: str) -> bool:
        """Whether it is a shared option, to which no plugin has given a meaning of its own."""
        return option in SHARED_OPTIONS and not (self.plugin and self.is_argument(option))

    def key(self, option: str) -> Key:
        """What one of its `options` may hold."""
        if self.is_shared(option):
            return SHARED_OPTIONS[option]
        if not self.plugin:
            return own_option(self.use, option)
        default = self.defaults[option]
        return Key(KINDS[type(default)], "One of its plugin's own options", default)

    @property
    def companion(self) -> str | None:
        """The component that it is shown only with."""
        return self.chosen.get("only_with") if self.is_shared("only_with") else None

    def why_warn_is_unreached(self) -> str | None:
        """Why the `warn` that is set can never show, beside the `critical` that is set."""
        warn, critical = self.chosen.get("warn"), self.chosen.get("critical")
        if warn is None or critical is None or self.defaults.get("warn") is None:
            return None
        rises = self.defaults["warn"] <= self.defaults["critical"]
        if warn == critical or (warn < critical) == rises:
            return None
        way, side = ("rises", "below") if rises else ("falls", "above")
        return f"must be {side} critical, which is {critical:g}: this figure is worse as it {way}."


class Line(NamedTuple):
    """`source` is "built-in", "config", "plugin" or "connector"."""

    name: str
    source: str
    left: Sections = ()
    middle: Sections = ()
    right: Sections = ()
    style: str | None = None
    description: str = ""

    @property
    def sides(self) -> tuple[Sections, Sections, Sections]:
        return self.left, self.middle, self.right

    def items(self) -> Iterator[Item]:
        return (item for side in self.sides for section in side for item in section)

    def replacing(self, replace: Callable[[Item], Item]) -> Line:
        """The line with what `replace` makes of each item."""
        left, middle, right = (
            tuple(tuple(map(replace, section)) for section in side) for side in self.sides
        )
        return self._replace(left=left, middle=middle, right=right)

    def definition(self) -> dict[str, Any]:
        """The line as the config spells it."""
        table: dict[str, Any] = {"description": self.description} if self.description else {}
        for key, side in zip(SIDES, self.sides, strict=True):
            if side:
                table[key] = list(side[0]) if len(side) == 1 else [list(one) for one in side]
        return table | ({"style": self.style} if self.style else {})


class Placement(NamedTuple):
    line: str
    style: str | None = None
    hidden: bool = False


class Arrangement(NamedTuple):
    """What is in force for one harness in one folder, once all overrides are applied."""

    top: Placement | None
    stack: tuple[Placement, ...]
    style: str
    theme: str
    colors: str
    width: int | None
    options: dict[str, Any]
    icons: str
    ambiguous_width: int


class LineState(NamedTuple):
    """A registered line, and whether it is placed. `style` is the one that it is drawn in."""

    name: str
    description: str
    source: str
    placed: bool
    showing: bool
    top: bool
    style: str
