"""Drawing a bar in this process, at a fixed time."""

import json

from slotline import harnesses
from slotline.backends.preview.bar import SlotPreview, session_from_payload
from slotline.backends.slots.slot import locate
from slotline.config.file import parse
from slotline.session.context import Context
from slotline.session.sources import Sources
from tests.support import config_file, payload

NOW = 1798185600  # The "now" of claude-built-full.json.


def preview(config="", session=None, columns=120, harness="claude", depth="truecolor", now=NOW):
    declaration = harnesses.get(harness)
    session = session_from_payload(
        declaration, json.dumps(payload() if session is None else session).encode(), now
    )
    parsed = parse(config.encode(), str(config_file()))
    return SlotPreview(locate(declaration), None, parsed, session, columns, depth)


def item(name, session=None, options="", **keywords):
    """The item that one component makes of a session, or None."""
    from slotline.config.blueprint import component_blueprint
    from slotline.render.rows import LineDrawer

    shown = preview(f'[components."{name}"]\n{options}', session, **keywords)
    assert shown.config.problems == []
    drawer = LineDrawer(
        shown.blueprint(), Context(shown.sources, shown.viewport.width), shown.viewport, 0
    )
    found = drawer.item(component_blueprint(shown.config.component(name)))
    assert drawer.errors == {}
    return found


def value(name, session=None, options="", **keywords):
    found = item(name, session, options, **keywords)
    return found and found.text


def remembered(session, now=NOW, harness="claude"):
    """A session's context figure and today's cost, remembering it as a render would."""
    declaration = harnesses.get(harness)
    sources = Sources(declaration, declaration.read_facts(session), b"", now)
    found = Context(sources).context.percent, sources.spent(1)
    sources.memory.save(now)
    return found
