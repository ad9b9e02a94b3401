"""docs/getting-started.md, followed as a new user would."""

import re
import shlex

from tests.support import ROOT, bar, config_file, give_line, ok, payload

PAGE = (ROOT / "docs/getting-started.md").read_text(encoding="utf-8")


def follow(language, text):
    if language == "toml":
        with config_file().open("a", encoding="utf-8") as file:
            file.write(text)
    else:
        for command in text.splitlines():
            ok(*shlex.split(command)[1:])


def test_the_walk_ends_in_a_bar_of_ones_own_and_then_in_the_old_settings():
    before = (settings := give_line("echo mine")).read_bytes()
    *steps, going_back = re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL)
    for step in steps:
        follow(*step)
    for percent, is_shown in ((40, False), (60, True)):
        weekly = {"used_percentage": percent, "resets_at": 4_000_000_000}
        *_, money, old = bar(payload(rate_limits={"seven_day": weekly}))
        assert "spent $0.10" in money and old == "mine"
        assert (f"{percent}%" in money) == is_shown
    ok("doctor")
    follow(*going_back)
    assert settings.read_bytes() == before
