"""Running `slotline render` for a bridge that wants the bar as styled spans."""

import ast
import json
import subprocess
import sys
from collections.abc import Mapping
from typing import Any

from slotline.render.main import SPANS_FLAG
from slotline.text.spans import Span

# -P keeps a project's folder, and its code, off sys.path.
_SLOTLINE = (sys.executable, "-P", "-c", "import slotline; slotline.main()")


def render_spans(
    arguments: list[str], payload: Any, environment: Mapping[str, str], seconds: float | None
) -> tuple[list[list[Span]], bool]:
    """The rows, and whether they show an agent at work.

    They are made in a process of its own, so that nothing that it does can stall or end the bridge.
    """
    try:
        done = subprocess.run(
            [*_SLOTLINE, "render", *arguments, SPANS_FLAG],
            input=json.dumps(payload).encode(),
            env=environment,
            capture_output=True,
            timeout=seconds,
            check=True,
        )
        rows, shows_work = ast.literal_eval(done.stdout.decode() or "[], False")
    except (OSError, subprocess.SubprocessError, SyntaxError, ValueError):
        return [[("! slotline doctor", 17, (), None, None)]], False
    return rows, shows_work
