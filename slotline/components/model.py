"""The model."""

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells


@component("model", "◆\uf4bc", priority=95, needs=["model_name", "model_id"])
def model(ctx: Context, *, aliases: dict[str, str] = {}, brief: bool = False) -> Segment | None:  # noqa: B006
    """Model: The model's name, less its routing. `aliases` gives an id or a name one of your own.

    Synonyms: llm, opus, sonnet, gpt
    Common: yes
    aliases: Your own names for models, by id or by name
    brief: Leave out what is in brackets, such as (1M context)
    """
    given = [name for name in (ctx.model.id, ctx.model.display_name) if name]
    if not given:
        return None
    if aliases:
        for key in (*given, *(name.partition("[")[0] for name in given), *map(_unwrapped, given)):
            if key in aliases:
                return Segment(aliases[key], short=cells.clip(aliases[key], 18))
    name = _unwrapped(given[-1]) or _unwrapped(given[0]) or "custom model"
    bare = name.partition(" (")[0]
    return Segment(bare if brief else name, short=cells.clip(bare, 18))


def _unwrapped(name: str) -> str:
    # A word and a version, as in "Opus 5.6", is the usual case, and has nothing around it.
    word, _, version = name.partition(" ")
    if word.isalpha() and len(version) < 6 and version.replace(".", "").isdigit():
        return name
    from slotline.components.model_names import unwrapped

    return unwrapped(name)
