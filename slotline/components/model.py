"""The model."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells


@component("model", priority=95, needs=["model_name", "model_id"])
def model(ctx: Context) -> Segment | None:
    """The model's name."""
    name = ctx.model.display_name or ctx.model.id
    if not name:
        return None
    return Segment(name, short=cells.clip(name.partition(" (")[0].rpartition("/")[2], 18))
