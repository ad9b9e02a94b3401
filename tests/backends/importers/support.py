"""Writing a ccstatusline file, importing it, and reading what came of that."""

from pathlib import Path

from slotline.backends.importers.ccstatusline import IMPORTER
from slotline.backends.importers.placing import convert
from slotline.config.file import ConfigFile
from tests.support import ok, payload, plain, slotline, write

SAMPLES = Path(__file__).parent / "samples"
DEFAULT = SAMPLES / "ccstatusline-default.json"
POWERLINE = SAMPLES / "ccstatusline-powerline.json"


def settings(*rows, path="cc.json", **top):
    """A file of `rows`. An item is a type, or an object that lacks only its id."""
    lines = [
        [{"id": "1", **({"type": item} if isinstance(item, str) else item)} for item in row]
        for row in rows
    ]
    return write(path, {"version": 4, "lines": lines, **top})


def imported(source=None):
    """Import, and return the report as one text."""
    file = ConfigFile()
    conversion = convert(IMPORTER, file, source and str(source))
    file.write(conversion.revision)
    return "\n".join(conversion.report)


def config():
    loaded = ConfigFile().load()
    assert loaded.problems == []
    return loaded


def uses(line="ccstatusline:row-1"):
    """The line's three sides, with each component as the built-in that draws it."""
    loaded = config()
    sides = loaded.line(line).sides
    return [
        [[loaded.component(name).use for name in section] for section in side] for side in sides
    ]


def showing(harness=None):
    return [one.line for one in config().placements(harness) if not one.hidden]


def drawn(**changes):
    """The bar's rows, for a session at 42% of 200k tokens that has cost $1.23."""
    session = payload(
        model={"id": "opus", "display_name": "Opus 4.5"},
        cost={"total_cost_usd": 1.2345},
        context_window={
            "context_window_size": 200_000,
            "used_percentage": 42,
            "current_usage": {"input_tokens": 84_000},
        },
        **changes,
    )
    return plain(ok("preview", "claude", "--width", 160, "--payload", write("p.json", session)))


def run_import(*arguments):
    return slotline("import", "ccstatusline", *arguments)
