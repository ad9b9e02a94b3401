"""`make docs`: the pages and pictures that are made from the code."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from pathlib import Path

from slotline import harnesses
from slotline.backends.changes import catalogue
from slotline.backends.preview import samples
from slotline.backends.preview.bar import SessionToDraw, SlotPreview
from slotline.backends.slots.slot import locate
from slotline.config import keys
from slotline.config.config import Config
from slotline.config.edits import presets
from slotline.config.keys import Key
from slotline.harnesses.unsupported import NO_SLOT
from slotline.looks.styles import STYLES
from slotline.looks.themes import THEMES, Theme
from slotline.stash import carried
from slotline.text import cells

FOLDER = Path(__file__).parent
COLUMNS, CELL, ROW, LABEL = 96, 9, 22, 170
LINE = {
    "left": [["model"], ["dir", "git/branch"], ["session/lines"]],
    "middle": ["effort"],
    "right": [["limits/five-hour"], ["session/cost"], ["context/percent"]],
}
# Powerline's glyphs in a cell of 1 by 1, as paths, so that the picture needs no special font.
GLYPHS = {
    "\ue0b0": "M0 0L1 .5L0 1Z",
    "\ue0b1": "M0 0L1 .5L0 1",
    "\ue0b2": "M1 0L0 .5L1 1Z",
    "\ue0b3": "M1 0L0 .5L1 1",
    "\ue0b4": "M0 0A1 .5 0 0 1 0 1Z",
    "\ue0b5": "M0 0A1 .5 0 0 1 0 1",
    "\ue0b6": "M1 0A1 .5 0 0 0 1 1Z",
    "\ue0b7": "M1 0A1 .5 0 0 0 1 1",
}

WANTED = {
    "cost": ("cost_usd",),
    "quotas": ("five_hour_used", "weekly_used"),
    "token totals": ("tokens_in",),
    "effort": ("effort",),
    "durations": ("duration_ms",),
    "activity": ("activity",),
}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    cells_of = ([cell.replace("|", "\\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells_of)


def with_generated(name: str, *texts: str) -> str:
    """The page as it is, with each of the `texts` between a pair of its markers."""
    start, end = "<!-- make docs -->\n", "<!-- end -->"
    head, *parts = (FOLDER / name).read_text(encoding="utf-8").split(start)
    filled = (text + part[part.index(end) :] for text, part in zip(texts, parts, strict=True))
    return start.join((head, *filled))


def key_table(known: Mapping[str, Key], **columns: Callable[[Key], str]) -> str:
    """Each key with its help, and with any further `columns`."""
    rows = (
        (f"`{name}`", key.help, *(cell(key) for cell in columns.values()))
        for name, key in known.items()
    )
    return table(("key", "meaning", *columns), rows)


def choices(key: Key) -> str:
    return ", ".join(f"`{name}`" for name in key.choices)


def default(key: Key) -> str:
    return f"`{key.default}`" if key.default else key.unset


def taken_by(key: Key) -> str:
    some = {"levels": "those with a level", "declared": "some"}
    return some.get(key.taken_by, "all")


def carries(harness) -> str:
    if not carried.can_carry(harness, "linux"):
        return "no"
    return "yes" if harness.shell("win32") in carried.SHELLS else "not on Windows"


def reached_by(entry) -> str:
    where = f"`{entry['slot']}` in `{entry['file']}`" if entry["slot"] else f"`{entry['file']}`"
    return f"a {entry['kind']}: {where}"


def lacks(harness) -> str:
    """The things that people most often want in a bar, and that it does not tell."""
    missing = [name for name, facts in WANTED.items() if harness.gives().isdisjoint(facts)]
    return ", ".join(missing + ["the terminal's width"] * (not harness.has_width))


def harness_page() -> str:
    rows = (
        (
            f"`{one['id']}`",
            one["title"],
            reached_by(one),
            ", ".join(one["scopes"]),
            ", ".join(f"`{name}`" for name in one["options"]) or "none",
            str(one["rows"] or ""),
            f"{one['seconds']:g} s" if one["seconds"] else "",
            carries(harnesses.get(one["id"])),
            lacks(harnesses.get(one["id"])),
            catalogue.checked(one),
        )
        for one in catalogue.harnesses()
    )
    header = ("id", "harness", "reached by", "scopes", "options", "row cap", "time limit")
    header += ("carries your line", "lacks", "checked")
    others = table(("without a slot", "why"), ((one.title, one.reason) for one in NO_SLOT))
    return with_generated("harnesses.md", f"{table(header, rows)}\n{others}")


def component_page() -> str:
    """A table for each family of names, such as `git/`."""
    families: dict[str, list[tuple[str, str, str]]] = {}
    for name, one in Config({}, "").built_in_components.items():
        own = ", ".join(f"`{key}`" for key in one.defaults if not one.is_shared(key))
        family = name.rpartition("/")[0]
        families.setdefault(family, []).append((f"`{name}`", one.description, own))
    sections = (
        f"## {f'`{family}/`' if family else 'General'}\n\n"
        + table(("component", "shows", "options"), rows)
        for family, rows in families.items()
    )
    return with_generated("components.md", "\n".join(sections))


def config_page() -> str:
    return with_generated("config.md", key_table(keys.ROOT, choices=choices, default=default))


def looks_page() -> str:
    options = key_table(keys.SHARED_OPTIONS, components=taken_by)
    return with_generated("looks.md", key_table(keys.STYLE), key_table(keys.THEME), options)


def preset_page() -> str:
    sections = (
        f"### {name}\n\n{one.description} {one.font}\n\n![{name}](pictures/{name}.png)\n\n"
        for name, one in presets.every().items()
    )
    return with_generated("presets.md", "".join(sections))


def draw(style: str, theme: str) -> str:
    harness, now = harnesses.get("claude"), time.time()
    data = {"style": style, "theme": theme, "stack": ["me:x"], "lines": {"me:x": LINE}}
    facts = samples.sample(harness, "/nowhere/shop", now)
    facts |= {"model_name": "Opus 5.6", "branch": "main", "five_hour_used": 74}
    config, session = Config(data, "config.toml"), SessionToDraw(harness, facts, b"", now)
    return SlotPreview(locate(harness), None, config, session, COLUMNS + harness.margin).draw().text


def paint(label: str, row: str, theme: Theme, top: int) -> list[str]:
    """One row on its terminal's ground."""
    width, y = LABEL + (COLUMNS + 2) * CELL, top + 6
    back = [f'<rect y="{top}" width="{width}" height="{ROW + 12}" fill="{theme.background}"/>']
    front = [f'<text x="12" y="{y + 16}" fill="{theme.foreground}">{label}</text>']
    ink, fill, x = theme.foreground, None, LABEL
    for code, text in re.findall(r"(?:\x1b\[([\d;]*)m)?([^\x1b]*)", row):
        kind, *rest = code.split(";")
        colour = "#" + bytes(map(int, rest[1:])).hex() if rest else None
        ink = colour or theme.foreground if kind in ("38", "39") else ink
        fill = colour if kind in ("48", "49") else fill
        size = cells.width(text) * CELL
        if fill and size:
            back.append(f'<rect x="{x}" y="{y}" width="{size}" height="{ROW}" fill="{fill}"/>')
        for character in text:
            if path := GLYPHS.get(character):
                look = f'fill="{ink}"' if path[-1] == "Z" else f'fill="none" stroke="{ink}"'
                place = f'transform="translate({x} {y}) scale({CELL} {ROW})"'
                front.append(f'<path d="{path}" {place} {look} stroke-width=".07"/>')
            elif character != " ":
                front.append(f'<text x="{x}" y="{y + 16}" fill="{ink}">{escape(character)}</text>')
            x += CELL
    return ['<g shape-rendering="crispEdges">' + "".join(back) + "</g>" + "".join(front)]


def picture(looks: list[tuple[str, str, str]]) -> str:
    rows = [
        element
        for index, (label, style, theme) in enumerate(looks)
        for element in paint(label, draw(style, theme), THEMES[theme], index * (ROW + 12))
    ]
    size = f'width="{LABEL + (COLUMNS + 2) * CELL}" height="{len(looks) * (ROW + 12)}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>', *rows, "</svg>\n"])


PAGES: dict[str, Callable[[], str]] = {
    "harnesses.md": harness_page,
    "components.md": component_page,
    "config.md": config_page,
    "lines.md": lambda: with_generated("lines.md", key_table(keys.SLOT_OPTIONS, default=default)),
    "looks.md": looks_page,
    "presets.md": preset_page,
    "styles.svg": lambda: picture([(style, style, "default") for style in STYLES]),
    "themes.svg": lambda: picture([(theme, "powerline", theme) for theme in THEMES]),
}

if __name__ == "__main__":
    for page, make in PAGES.items():
        (FOLDER / page).write_text(make(), encoding="utf-8")
