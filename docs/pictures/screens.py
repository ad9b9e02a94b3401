"""The README's pictures of the Sessions and Usage screens, with made-up sessions and spending."""

import json
import os
import subprocess
import time
from pathlib import Path

from PIL import Image

from docs.pictures import stage
from docs.pictures.painter import paint
from slotline import harnesses
from slotline.app.application import SlotlineApp
from slotline.backends.preview import samples
from slotline.backends.preview.live import LivePreview
from tests.screens.driver import Driver
from tests.session.running import processes
from tests.usage.support import a_month_of_work

COLUMNS = 108
# The harness, project and branch; the state, its seconds and the tool; the context and the cost.
SESSIONS = (
    ("claude", "billing", "fix/refunds", "waiting", 130, None, 62, 4.12),
    ("opencode", "storefront", "new-checkout", "working", 45, "bash", 31, 1.37),
    ("pi", "api", "main", "working", 400, "edit", 48, 0.86),
    ("claude", "docs", "main", "idle", 1500, None, 12, 0.4),
)


def _render_sessions(home: Path, start_process) -> None:
    now = time.time()
    for pane, (name, project, branch, state, seconds, tool, percent, usd) in enumerate(SESSIONS):
        harness, pid, since = harnesses.get(name), start_process().pid, 1000 * (now - seconds)
        subprocess.run(["git", "init", "-q", "-b", branch, home / project], check=True)
        facts = samples.sample(harness, str(home / project), now)
        tokens = facts["context_size"] * percent // 100
        facts |= {"session_id": project, "context_percent": percent, "context_tokens": tokens}
        facts |= {"last_fresh": tokens, "last_cache_read": 0}
        payload = harness.payload_of(facts | {"cost_usd": usd, "model_name": "Opus 5.6"})
        environment = os.environ | {"TMUX": "/nowhere,1,0", "TMUX_PANE": f"%{pane}"}
        if name == "claude":
            said = {"pid": pid, "sessionId": project, "status": state, "statusUpdatedAt": since}
            stage.write(home / f".claude/sessions/{pid}.json", json.dumps(said))
            environment["CLAUDE_PID"] = str(pid)
        else:
            calls = [{"name": tool, "started": since}]
            activity = {"state": state, "since": since, "pid": pid, "calls": calls}
            payload |= {"pid": pid, "activity": activity, "last_reply": {"input": tokens}}
        render = [stage.LAUNCHER, "render", name]
        sent = json.dumps(payload).encode()
        subprocess.run(render, input=sent, env=environment, capture_output=True, check=True)


async def _screen(key: str, rows: int) -> Image.Image:
    app = SlotlineApp(LivePreview(os.getcwd()))
    async with app.run_test(size=(COLUMNS, rows)) as pilot:
        driver = Driver(app, pilot)
        await driver.until(lambda: app.store.started)
        await driver.press(key)
        return paint([*app.screen._compositor.render_strips()], COLUMNS, "#ffffff", "#000000")


async def pictures(home: Path) -> dict[str, Image.Image]:
    for arguments in (["preset", "rainbow"], ["lines", "on", "others"]):
        subprocess.run([stage.LAUNCHER, *arguments], capture_output=True, check=True)
    a_month_of_work(time.time())
    usage = await _screen("5", 30)
    with processes() as start_process:
        _render_sessions(home, start_process)
        return {"sessions.png": await _screen("4", 16), "usage.png": usage}
