"""The README's animation: the real app, driven by keys, with a frame after each."""

import json
import os
import subprocess
from pathlib import Path

from PIL import Image
from rich.segment import Segment
from rich.style import Style

from docs.pictures import stage
from docs.pictures.painter import HEIGHT, paint
from slotline.app import themes
from slotline.app.application import SlotlineApp
from slotline.backends.preview.live import LivePreview
from tests.screens.driver import Driver

SIZE = (108, 34)
# The keys; the key and the words under the frame that they lead to; and the seconds that it stays.
STORY = (
    ([], "", "slotline has found your coding agents", 2.0),
    (["P"], "P", "ready-made bars", 1.2),
    *[(["down"], "↓", "the preview follows", 0.8)] * 5,
    (["down"], "↓", "the preview follows", 1.8),
    (["up", "up"], "↑", "the preview follows", 1.0),
    (["enter"], "Enter", "it asks once about your font", 1.6),
    (["y"], "y", "applies it", 1.2),
    (["a"], "a", "on in every harness, above your old line", 2.4),
    (["2"], "2", "the bar itself is the editor", 1.8),
    (["right"], "→", "arrows or a click select", 1.0),
    *[(["shift+left"], "Shift+←", "or a drag moves", 1.0)] * 2,
    (["right"] * 4, "→", "arrows or a click select", 1.0),
    (["a"], "a", "adds a component", 1.4),
    ([*"pull request"], "pull request", "in your own words", 1.4),
    (["enter", "escape"], "Enter", "it matches its row", 1.6),
    (
        ["enter", *"background", "enter", *"orange"],
        "Enter",
        "each option is drawn as you try it",
        1.8,
    ),
    (["enter", "escape"], "Esc", "every change is saved, and u undoes it", 2.4),
)


def furnish(home: Path) -> None:
    """Three harnesses, of which Claude Code has a status line and has drawn a session."""
    old = stage.write(home / ".claude/statusline.sh", "#!/bin/sh\necho 'my old line: staging'\n")
    old.chmod(0o755)
    line = {"type": "command", "command": "~/.claude/statusline.sh"}
    stage.write(home / ".claude/settings.json", json.dumps({"statusLine": line}, indent=2))
    for folder in (".qwen", ".factory"):
        stage.write(home / folder / "settings.json", "{}\n")
    (home / ".local/bin").mkdir(parents=True)
    (home / ".local/bin/slotline").symlink_to(stage.LAUNCHER)
    session = json.loads(stage.session().payload) | {"session_id": "launch"}
    render = [stage.LAUNCHER, "render", "claude"]
    subprocess.run(render, input=json.dumps(session), text=True, capture_output=True, check=True)


def _frame(app: SlotlineApp, key: str, caption: str) -> Image.Image:
    cap = Segment(f" {key} " if key else "", Style.parse(f"bold black on {themes.DARK.accent}"))
    words = Segment(f"  {caption}", Style(bold=True))
    margin = Segment(" " * ((SIZE[0] - cap.cell_length - words.cell_length) // 2))
    rows = [*app.screen._compositor.render_strips(), [], [margin, cap, words], []]
    return paint(rows, SIZE[0], "#ffffff", "#000000")


def without_caption(frame: Image.Image) -> Image.Image:
    return frame.crop((0, 0, frame.width, SIZE[1] * HEIGHT))


async def frames() -> list[tuple[Image.Image, float]]:
    app, taken = SlotlineApp(LivePreview(os.getcwd())), []
    async with app.run_test(size=SIZE) as pilot:
        driver = Driver(app, pilot)
        await driver.until(lambda: app.store.started)
        app.store.see(scenario="busy")
        for keys, key, caption, seconds in STORY:
            for one in keys:
                await driver.press(one)
            await driver.settle()
            taken.append((_frame(app, key, caption), seconds))
    return taken
