"""Where a change to the config will not be seen, and why: a sentence for each cause."""

from collections.abc import Iterator

from slotline import harnesses
from slotline.config import ORIGINAL, overrides
from slotline.config.config import Config
from slotline.config.edits import settings
from slotline.config.edits.settings import Setting
from slotline.config.keys import ARRANGEMENT
from slotline.config.model import Placement, component_name
from slotline.config.overrides import Target
from slotline.formats.document import Path
from slotline.system.quickjson import dig


def of_setting(here: Config, setting: Setting) -> Iterator[str]:
    """`here` is the config as it is in the person's folder, as for all of these."""
    path = setting.path
    match path:
        case _ if setting.item:
            yield from of_line(here, setting.item[0].name)
        case ("components", name, *option):
            yield from _of_component(here, name, option[0] if option else "")
        case ("lines", name, *rest) if here.line(name):
            yield from of_line(here, name)
            if rest == ["style"] and any(one.line == name and one.style for _, one in _shown(here)):
                yield f"It does not show: the stack gives {name} a style (`lines style --line`)."
        case ("themes", name, *_) if name in here.themes:
            if all(here.arrangement(harness).theme != name for harness, _ in _shown(here)):
                yield f"That theme is not in use here. `slotline theme {name}` chooses it."
        case ("styles", name, *_) if name in here.styles:
            if all(here.style_of(one, harness) != name for harness, one in _shown(here)):
                yield f"That style is not in use here. `slotline lines style {name}` chooses it."
        case _:
            key = path[2:] if path[0] in overrides.KINDS else path
            if key and key[0] in ARRANGEMENT:
                yield from of_arrangement(here, settings.target_of(here, path), key)


def of_warning(config: Config, setting: Setting) -> Iterator[str]:
    """The reader refuses such a `warn` only beside a `critical` that is set, not its default."""
    one = settings.component_of(config, setting) if setting.path[-1] == "warn" else None
    if one and (cause := one._replace(chosen=one.options).why_warn_is_unreached()):
        yield f"It does not show, since it {cause}"


def of_arrangement(here: Config, target: Target, key: Path) -> Iterator[str]:
    """For a key of the target's table, such as `theme`, that stronger tables may set too."""

    def is_set_by(other: Target) -> bool:
        table = dig(here.tables.set_by(other), key[:-1])
        return isinstance(table, dict) and key[-1] in table

    noun = overrides.noun_of(key[-1])
    own = [one.id for one in harnesses.every() if is_set_by(Target(one.id))]
    if own and target == Target():
        yield f"This is the shared {noun}. With one of their own (--harness): {', '.join(own)}"
    holds_here = {*target.folders} <= {*here.applying}
    stronger = [Target(None, (table,)) for table in here.applying if table not in target.folders]
    winners = [one for one in stronger if is_set_by(one)]
    if holds_here and winners:
        yield f"It does not show here, where {winners[-1].title} has its own {noun}."
    elif key == ("style",):
        placed = here.placements(target.harness)
        style = here.arrangement(target.harness).style
        shown = (one for one in placed if not one.hidden and one.line != ORIGINAL)
        if own := [one.line for one in shown if here.style_of(one, target.harness) != style]:
            yield f"With a style of their own (--line): {', '.join(own)}"


def of_line(here: Config, name: str) -> Iterator[str]:
    if all(one.line != name for _, one in _shown(here)):
        rows = ", ".join(one.line for one in here.placements() if not one.hidden) or "empty"
        yield f"{name} is not on here: the bar is {rows}. `slotline lines on {name}` shows it."


def _of_component(here: Config, name: str, option: str) -> Iterator[str]:
    if (component := here.component(name)) is None:
        return
    lines = filter(None, (here.line(one.line) for _, one in _shown(here)))
    items = [(line.name, item) for line in lines for item in line.items()]
    drawn: dict[str, None] = {}
    for line, item in items:
        if not (named := here.component(component_name(item))):
            continue
        drawn |= dict.fromkeys((named.use, named.name))
        # A component of one's own takes no options from the built-in that it uses.
        is_own_form = named != component and named.use == component.name
        if is_own_form or (named == component and dig(item, [option]) is not None):
            yield f"It does not show in {line}, whose item has its own: use `--line {line}`."
    if component.name in drawn:
        return
    family = component.use.partition("/")[0] + "/"
    if near := [one for one in drawn if one.startswith(family)]:
        yield f"{name} is not in the bar here, which has {', '.join(near)}."
    else:
        yield f"{name} is not in the bar here. `slotline lines insert` adds it."


def _shown(here: Config) -> list[tuple[str | None, Placement]]:
    """The rows of each harness's bar."""
    ids = dict.fromkeys(target.harness for target in here.tables.targets())
    return [(harness, one) for harness in ids for one in here.placements(harness) if not one.hidden]
