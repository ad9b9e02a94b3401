"""What a plugin registers while it is loaded: connectors, components and lines."""

from __future__ import annotations

from slotline import harnesses
from slotline.components.base import Component
from slotline.sdk.declarations import Options, check_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any, TypedDict

    from slotline.components.base import DrawT, Segment
    from slotline.session.context import Context

    # Text, with a row per line; one row of segments; or rows of either.
    Row = str | Segment | Iterable[str | Segment]
    Render = Callable[[Context], "Row | Iterable[Row] | None"]

    class HostOverride(TypedDict, total=False):
        render: Render
        options: Options


class Connector:
    """A row that is only a `render(ctx)`. Made by `define_statusline`."""

    def __init__(
        self,
        name: str,
        render: Render | None,
        description: str,
        options: Options,
        hosts: Mapping[str, HostOverride],
    ) -> None:
        self.name = name
        self.render = render
        self.description = description
        self.options = options
        self.hosts = hosts

    def render_for(self, harness: str) -> Render | None:
        return self.hosts.get(harness, {}).get("render") or self.render


class Registry:
    def __init__(self) -> None:
        self.loading = False  # Whether this process is loading a plugin for slotline.
        self.connectors: dict[str, Connector] = {}
        self.components: dict[str, Component] = {}
        self.lines: dict[str, Any] = {}


REGISTRY = Registry()


def define_statusline(
    name: str,
    render: Render | None = None,
    description: str = "",
    options: Options | None = None,
    hosts: Mapping[str, HostOverride] | None = None,
) -> Connector:
    """Define a connector, which people can place as the line `connector:NAME`.

    Args:
        render: Gives its text, with a row per line, or Segments, or None for no row.
        options: For the slot, when it has that alone. `max_lines` holds wherever it is placed.
        hosts: A harness's own `render` or `options`, by its name. These two are the fallback.
    """
    check_name("connector", name)
    for harness, override in (hosts or {}).items():
        if not override.keys() <= {"render", "options"}:
            raise ValueError(f"hosts[{harness!r}] takes only 'render' and 'options'")
    for given in (options, *(override.get("options") for override in (hosts or {}).values())):
        if not isinstance(given, Options | None):
            raise ValueError(f"options must be an Options(...), not {given!r}")
    renders = [one for one in (render, *(o.get("render") for o in (hosts or {}).values())) if one]
    if not (renders and all(map(callable, renders))):
        raise ValueError(f"the connector {name!r} needs a function as its render")
    # A tool may name a harness that a later slotline knows, so an unknown one is no mistake.
    by_id = {
        found.id if (found := harnesses.named(harness)) else harness: override
        for harness, override in (hosts or {}).items()
    }
    connector = Connector(name, render, description, options or Options(), by_id)
    REGISTRY.connectors[name] = connector
    return connector


def component(
    name: str, *, priority: int = 50, label: str = "", thresholds: tuple[float, float] | None = None
) -> Callable[[DrawT], DrawT]:
    """Register a function from a Context to text, a Segment or None, as the component `name`.

    The name has the form owner:name. The first line of the docstring is its description, and its
    keyword-only arguments are options that people can set.
    """
    owner, _, rest = name.partition(":")
    if not (owner and rest):
        raise ValueError(f"a component's name has the form owner:name, not {name!r}")

    def register(draw: DrawT) -> DrawT:
        made = Component(name, priority=priority, label=label, thresholds=thresholds).drawn_by(draw)
        # The default's type is what a value in config.toml is checked against.
        for option, default in made.options.items():
            if type(default) not in (str, bool, int, float):
                raise ValueError(f"{name}'s option {option} needs text, a number or a bool")
        REGISTRY.components[name] = made
        return draw

    return register
