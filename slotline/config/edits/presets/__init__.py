"""Presets: whole bars to start from. Each is a TOML file in this folder, in the config's format.

Its table `preset` describes it, and the rest is copied into the config. So an upgrade changes
nobody's bar, and a preset can be edited like any other line.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from slotline.config.config import Config
from slotline.config.reader import Reader
from slotline.looks.styles import STYLES, Style
from slotline.system.errors import ConfigError
from slotline.text.suggest import meant, unknown

OWNER = "preset:"  # Of all that a preset defines.
LOOKS = ("style", "theme", "icons")  # What it sets beside the stack.


class Preset(NamedTuple):
    """`table` is its config, for a dark terminal. `rank` orders the lists of presets."""

    name: str
    table: dict[str, Any]
    rank: int
    description: str
    light_theme: str

    @property
    def style(self) -> Style:
        # The palette asks at every key, so only the style is read, and not a whole config.
        name, own = self.table["style"], self.table.get("styles", {})
        return Reader().style(name, own[name]) if name in own else STYLES[name]

    @property
    def needs_font(self) -> bool:
        return self.table["icons"] == "nerd" or self.style.needs_font

    @property
    def font(self) -> str:
        """What it asks of the terminal's font, as a sentence."""
        return "Needs a Nerd Font." if self.needs_font else "Any font."

    def for_font(self, has_glyphs: bool | None) -> "Preset":
        """For a font that is known to lack the glyphs, it has square edges and no icons."""
        if has_glyphs is not False or not self.needs_font:
            return self
        style = "block" if self.style.needs_font else self.table["style"]
        return self._replace(table=self.table | {"style": style, "icons": "none"})

    def data(self, light: bool = False) -> dict[str, Any]:
        return self.table | {"theme": self.light_theme} if light else self.table

    def config(self, path: str, light: bool = False) -> Config:
        """A config that has this preset and nothing else."""
        return Config(self.data(light), path)


@cache
def every() -> dict[str, Preset]:
    found = []
    for file in Path(__file__).parent.glob("*.toml"):
        table = tomllib.loads(file.read_text(encoding="utf-8"))
        found.append(Preset(file.stem, table, **table.pop("preset")))
    return {one.name: one for one in sorted(found, key=lambda one: one.rank)}


def get(name: str) -> Preset:
    if found := meant(name, every()):
        return every()[found]
    raise ConfigError(unknown("preset", name, every()))


def in_use(config: Config, harness: str | None) -> str | None:
    """The preset whose first line the harness shows."""
    shown = {one.line for one in config.placements(harness) if not one.hidden}
    return next((name for name in every() if OWNER + name in shown), None)


def looks_in(table: dict[str, Any]) -> list[str]:
    """Those keys of a harness's, profile's or project's table that are as its preset set them."""
    placed = {one.line for one in table.get("stack") or ()}
    applied = [one for name, one in every().items() if OWNER + name in placed]
    applied += [one.for_font(False) for one in applied]
    forms = [one.data(light) for one in applied for light in (False, True)]
    return [key for key in LOOKS if any(table.get(key) == form[key] for form in forms)]
