"""What a component returns, and how one is declared."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Literal, TypeVar

    Tone = Literal["normal", "muted", "accent", "good", "warning", "critical"]
    Draw = Callable[..., "Segment | str | None"]
    DrawT = TypeVar("DrawT", bound=Draw)

TONES = ("normal", "muted", "accent", "good", "warning", "critical")


class Segment:
    """A piece of text in a row. The text is only ever text: escapes in it are removed.

    Args:
        text: What is shown when there is room.
        tone: What it means. The theme chooses a colour that can be read on its ground.
        short: What is shown in a narrow pane.
        link: An http, https or mailto address that the text leads to.
        level: The figure that the component's `warn` and `critical` thresholds apply to.
    """

    def __init__(
        self,
        text: str,
        tone: Tone = "normal",
        *,
        short: str | None = None,
        link: str | None = None,
        level: float | None = None,
    ) -> None:
        self.text = text
        self.tone = tone
        self.short = short
        self.link = link
        self.level = level

    def __repr__(self) -> str:
        return f"Segment({self.text!r}, tone={self.tone!r})"


class Component:
    """A function from a Context to a Segment or None. Its keyword arguments are its options."""

    def __init__(
        self,
        name: str,
        draw: Draw,
        priority: int,
        label: str,
        thresholds: tuple[float, float] | None,
        needs: str = "",
        follows: str = "",
        asks_git: bool = False,
        choices: dict[str, tuple[str, ...]] | None = None,
    ) -> None:
        self.name = name
        self.draw = draw
        self.needs = tuple(needs.split())
        self.follows = follows
        self.asks_git = asks_git
        self.choices = choices or {}
        self.options: dict[str, Any] = {"label": label, "priority": priority}
        if thresholds:
            self.options["warn"], self.options["critical"] = thresholds
        self.options |= getattr(draw, "__kwdefaults__", None) or {}
        self.description = (draw.__doc__ or "").strip().partition("\n")[0]


BUILT_IN: dict[str, Component] = {}


def component(
    name: str,
    *,
    priority: int,
    needs: str = "",
    label: str = "",
    thresholds: tuple[float, float] | None = None,
    follows: str = "",
    asks_git: bool = False,
    choices: dict[str, tuple[str, ...]] | None = None,
) -> Callable[[DrawT], DrawT]:
    """Register a built-in component.

    Args:
        priority: From 0 to 100. In a narrow pane the lowest is shortened first, and goes first.
        needs: Facts, divided by spaces, of which a harness must give one.
        label: Put before the text, and left out of the short form.
        thresholds: The default `warn` and `critical` levels, falling where low is bad.
        follows: A component that this one is written against, with no divider between them.
        asks_git: Whether it needs `git status`, which a render then starts early.
        choices: The values allowed, for each option that has only a few.
    """

    def register(draw: DrawT) -> DrawT:
        BUILT_IN[name] = Component(
            name, draw, priority, label, thresholds, needs, follows, asks_git, choices
        )
        return draw

    return register
