"""What a component returns, and how one is declared."""

from __future__ import annotations

from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Literal, TypeVar

    from slotline.harnesses.facts import Fact, Recorded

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

    coloured: str | None = None  # The text with a command's own colours, if it keeps them.
    urgency: float | None = None  # A worse level, for the thresholds that the person has not set.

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


# The shared options that every render applies. `config/keys` lists these and the others.
BASIC = ("label", "priority", "warn", "critical")
BASIC_DEFAULTS: dict[str, Any] = {"label": "", "priority": 50}


def apply_options(segment: Segment, options: dict[str, Any], low_is_bad: bool) -> Segment | None:
    """`segment` as it is shown: cleaned, with its label and its thresholds. None if blank."""
    text = cells.clean(segment.text).strip()
    if not text:
        return None
    short = cells.clean(segment.short or "").strip() or text
    if label := cells.clean(options["label"]).strip():
        text = f"{label} {text}"
    tone, level, sign = segment.tone, segment.level, -1 if low_is_bad else 1
    if level is not None:
        warn, critical = options.get("warn"), options.get("critical")
        own, urgency = options.get("own", ()), level if segment.urgency is None else segment.urgency
        warns = warn is not None and sign * (level if "warn" in own else urgency) >= sign * warn
        worst = urgency if warns and "critical" not in own else level
        if critical is not None and sign * worst >= sign * critical:
            tone = "critical"
        elif warns:
            tone = "warning"
    return Segment(text, tone, short=short, link=segment.link, level=level)


class Component:
    """A function from a Context to a Segment or None. As a decorator, it declares a built-in.

    A built-in's docstring begins "Title: Description". A line "Synonyms: one, another" has the
    words that people may search for it by, and "Common: yes" lists it among the first. Its keyword
    arguments are its own options, each with a line "option: Help" in that docstring or, if several
    components in the file have the option, in the file's. Docstrings cost a render nothing, since
    the bundle has none.

    Args:
        icons: Two glyphs: its icon in the `unicode` set, and in the `nerd` set.
        priority: From 0 to 100. In a narrow pane the lowest is shortened first, and goes first.
        label: Put before the text, and left out of the short form.
        thresholds: The default `warn` and `critical` levels, falling where low is bad. Two Nones
            leave them to the config.
        needs: What a payload or a transcript may tell, of which a harness must give one.
        follows: A component that this one is written against, with no divider between them.
        asks_git: The value of `git status` that it needs, so that a render can start git early.
        live: Whether it changes at moments when a harness may not run us.
        allowed: For an option, its only values, or its type where the default does not show that.
        options_of: A helper whose keyword arguments are options of this one, which passes them on.
    """

    draw: Draw
    title = ""

    def __init__(
        self,
        name: str,
        icons: str = "",
        *,
        priority: int,
        label: str = "",
        thresholds: tuple[float, float] | tuple[None, None] | None = None,
        needs: Sequence[Fact | Recorded] = (),
        follows: str = "",
        asks_git: str = "",
        live: bool = False,
        allowed: dict[str, tuple[str, ...] | type] | None = None,
        options_of: Callable[..., object] | None = None,
    ) -> None:
        self.name = name
        self.icons = icons
        self.needs = needs
        self.follows = follows
        self.asks_git = asks_git
        self.live = live
        self.allowed = allowed or {}
        self.options: dict[str, Any] = {"label": label, "priority": priority}
        if thresholds:
            self.options["warn"], self.options["critical"] = thresholds
        if options_of:
            self.options |= options_of.__kwdefaults__ or {}

    def drawn_by(self, draw: Draw) -> Component:
        self.draw = draw
        self.options |= getattr(draw, "__kwdefaults__", None) or {}
        self.description = (draw.__doc__ or "").strip().partition("\n")[0]
        return self

    def __call__(self, draw: DrawT) -> DrawT:
        BUILT_IN[self.name] = self.drawn_by(draw)
        if draw.__doc__:
            summary = " ".join(draw.__doc__.partition("\n\n")[0].split())
            self.title, _, self.description = summary.partition(": ")
        return draw


component = Component
BUILT_IN: dict[str, Component] = {}
