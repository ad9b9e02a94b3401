"""Calling the built-in components, and sparing an idle session the layout of what they give."""

from __future__ import annotations

import _imp
import marshal

from slotline.components.base import BUILT_IN, Segment
from slotline.session.context import Context
from slotline.system import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from slotline.config.blueprint import Blueprint, ComponentBlueprint
    from slotline.render.viewport import Viewport
    from slotline.session.sources import Sources

    Segments = dict[int, Segment | None]  # By the `id` of the component's blueprint.
    Printed = tuple[str, dict[str, str]]  # A bar, and what went wrong in making it.

DOUBT_MARK = "(?)"  # After a value that may be old or wrong. A bare "?" means untracked files.


def segment_of(component: ComponentBlueprint, ctx: Context) -> Segment | None:
    if component["use"] not in BUILT_IN:
        __import__(component["module"])
    doubts = ctx.sources.doubts
    answer = BUILT_IN[component["use"]].draw(ctx, **component["arguments"])
    segment = Segment(answer) if isinstance(answer, str) else answer
    if segment and ctx.sources.doubts != doubts:
        segment.text += DOUBT_MARK
        segment.short = segment.short and segment.short + DOUBT_MARK
    return segment


def last_bar_or(
    lay_out: Callable[[Segments], Printed],
    blueprint: Blueprint,
    sources: Sources,
    viewport: Viewport,
    output: str,
) -> Printed:
    """The session's last bar, if it was laid out from the very same segments and settings.

    Every component is still called. The bar must have nothing from another program in it.
    """
    ctx = Context(sources, viewport.width)
    sections = [one for row in blueprint["rows"] for side in row["sides"] for one in side]
    try:
        segments = {id(one): segment_of(one, ctx) for section in sections for one in section}
    except Exception:
        return lay_out({})  # It reports the component, and draws the others.
    if sources.shows_work():  # Its clocks run, so the next bar will be another.
        return lay_out(segments)
    given = [segment and vars(segment) for segment in segments.values()]
    inputs: Any = given, blueprint, vars(viewport), output
    # In marshal's version 2, equal values are equal bytes.
    key = _imp.source_hash(0, marshal.dumps(inputs, 2))
    last = cache.load(name := f"bars/{paths.digest(sources.key)}", sources.secret)
    if last and last[0] == key:
        return last[1], {}
    text, errors = lay_out(segments)
    if not errors:
        cache.store(name, (key, text), sources.secret)
    return text, errors
