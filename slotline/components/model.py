"""The model."""

from __future__ import annotations

from slotline.components.base import Segment, component
from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.session.context import Context


@component("model", priority=95, needs="model_name model_id")
def model(ctx: Context) -> Segment | None:
    """The model's name."""
    name = ctx.model.display_name or ctx.model.id
    if not name:
        return None
    return Segment(name, short=cells.clip(name.partition(" (")[0].rpartition("/")[2], 18))
