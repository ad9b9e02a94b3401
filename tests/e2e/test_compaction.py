"""Our context figures through a rewind, up to each harness's compaction point, and past it."""

import json
import time

from tests.e2e.harnesses import RECIPES, codex

# The row starts with a text of its own, so that a row without figures can be told from no row.
CONFIG = """\
style = "plain"
stack = ["me:x"]
lines."me:x" = [
    { text = "ours" }, "context/percent", "context/usable", "context/until-compaction",
    "session/compactions",
]
"""


def start(sandbox, recipe):
    sandbox.write(".config/slotline/config.toml", CONFIG)
    sandbox.run("slotline", "on", recipe.partition("-")[0])
    return RECIPES[recipe].start(sandbox)


def shows(terminal, ours, *theirs):
    """The screen, once our row is just `ours` and `theirs` are on it too."""
    row = " · ".join(["ours", *ours.split(", ")]) if ours else "ours"

    def seen(screen):
        return row in map(str.strip, screen.splitlines()) and all(one in screen for one in theirs)

    return terminal.wait_until(seen, repr((row, *theirs)))


def use(terminal, tokens, ours, *theirs):
    terminal.submit(f"Use {tokens} tokens")
    return shows(terminal, ours, *theirs)


def press(terminal, *keys):
    for key in keys:
        time.sleep(0.5)  # A dialog is drawn before it listens, and quick keys pass for a paste.
        terminal.press(key)


def test_claude(sandbox):
    sandbox.write(".claude/settings.json", '{"autoCompactWindow": 200000}')
    with start(sandbox, "claude") as terminal:
        use(terminal, 100_000, "ctx 50%, usable 60%, 67k to compact")
        terminal.submit("/rewind")
        terminal.wait_for("(current)")
        press(terminal, "Up", "Enter")
        terminal.wait_for("Restore conversation")
        press(terminal, "Enter")
        shows(terminal, "")
        press(terminal, "C-u")
        use(terminal, 150_000, "ctx 75%, usable 90%, 17k to compact", "10% until auto-compact")
        use(terminal, 166_400, "ctx 83%, usable 100%, 600 to compact", "auto-compact next")
        use(terminal, 167_200, "ctx 83%, usable 100%, 0 to compact")
        use(terminal, 60_000, "ctx 30%, usable 36%, 107k to compact, compacted 1x")
        terminal.submit("/compact")
        shows(terminal, "compacted 2x", "Compacted")


def test_codex(sandbox):
    codex.configure(sandbox)
    with start(sandbox, "codex") as terminal:
        use(terminal, 100_000, "ctx 36%, usable 41%, 145k to compact")
        use(terminal, 200_000, "ctx 76%, usable 82%, 45k to compact")
        press(terminal, "Escape", "Escape")
        terminal.wait_for("rewind")
        press(terminal, "Enter")
        shows(terminal, "", "Conversation reverted")
        press(terminal, "C-u")
        use(terminal, 244_799, "ctx 94%, usable 100%, 1 to compact")
        assert "compacted" not in use(terminal, 244_800, "ctx 94%, usable 100%, 0 to compact")
        use(terminal, 100_000, "ctx 36%, usable 41%, 145k to compact", "Context compacted")


def test_opencode_1(sandbox):
    limit = {"context": 400_000, "input": 272_000, "output": 64_000}
    provider = {"anthropic": {"models": {"claude-sonnet-4-5": {"limit": limit}}}}
    settings = {"provider": provider, "compaction": {"reserved": 22_000}}
    (sandbox.project / "opencode.json").write_text(json.dumps(settings))
    with start(sandbox, "opencode-1") as terminal:
        use(terminal, 100_000, "ctx 25%, usable 40%, 150k to compact", "(25%)")
        use(terminal, 249_999, "ctx 62%, usable 100%, 1 to compact", "(62%)")
        terminal.submit("/undo")
        # Its own figure stays that of the reply that was undone.
        assert "Compaction" not in shows(terminal, "", "1 message reverted")
        press(terminal, "C-u")
        # It compacts at once, and then has the model go on.
        use(terminal, 250_000, "ctx 13%, usable 20%, 200k to compact", "Compaction", "(13%)")
        terminal.submit("/compact")
        shows(terminal, "")


def test_opencode_2(sandbox):
    (sandbox.project / "opencode.json").write_text('{"compaction": {"buffer": "20%"}}')
    with start(sandbox, "opencode-2") as terminal:
        use(terminal, 50_000, "ctx 25%, usable 31%, 110k to compact", "(25%)")
        use(terminal, 150_000, "ctx 75%, usable 94%, 10k to compact", "(75%)")
        terminal.submit("/undo")
        shows(terminal, "ctx 25%, usable 31%, 110k to compact", "(25%)")
        press(terminal, "C-u")
        use(terminal, 159_500, "ctx 80%, usable 100%, 500 to compact", "(80%)")
        assert "Compaction" not in use(terminal, 160_000, "ctx 80%, usable 100%, 0 to compact")
        terminal.submit("Say hello")
        shows(terminal, "ctx 25%, usable 32%, 110k to compact", "Compaction", "(25%)")
        terminal.submit("/models")
        terminal.wait_for("Select model")
        terminal.submit("Claude Sonnet 4.6")
        terminal.wait_for("Select variant")
        press(terminal, "Enter")
        shows(terminal, "ctx 25%, usable 6%, 750k to compact", "(25%)")
        terminal.submit("/compact")
        assert "(25%)" not in shows(terminal, "")


def test_pi(sandbox):
    # It would keep the whole of so short a conversation, and have nothing to compact.
    compaction = {"reserveTokens": 70_000, "keepRecentTokens": 1}
    sandbox.write(".pi/agent/settings.json", json.dumps({"compaction": compaction}))
    with start(sandbox, "pi") as terminal:
        use(terminal, 100_000, "ctx 10%, usable 11%, 830k to compact")
        use(terminal, 930_000, "ctx 93%, usable 100%, 1 to compact")
        terminal.submit("/tree")
        assert "compaction" not in terminal.wait_for("Session Tree")
        press(terminal, "Up", "Enter")
        terminal.wait_for("No summary")
        press(terminal, "Enter")
        shows(terminal, "ctx 10%, usable 11%, 830k to compact")
        press(terminal, "C-u")
        use(terminal, 930_001, "compacted 1x", "Compacted from 930,001 tokens")
