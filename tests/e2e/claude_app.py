"""The real Claude Code, attached to as its Desktop app and its VS Code extension attach.

It marks these requests as internal, so they may change with its pinned version.
"""

import contextlib
import json
import queue
import subprocess
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from typing import IO

from tests.e2e.harnesses.claude import CLAUDE
from tests.e2e.isolation import offline
from tests.e2e.mock_scripts import Json
from tests.e2e.sandbox import Sandbox
from tests.e2e.terminal import TIMEOUT_S

STREAMING = ("-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json")
BAND = {"hasSurvey": False, "isCollapsed": False, "isWorking": False, "maxRows": 10, "view": {}}
BAND |= {"scroll": {"offset": 0, "bodyRows": 10}}


def rows_of(node: Json | None) -> list[str]:
    """The text of each row in a tree."""
    if node and node["type"] == "Text":
        return [_text_of(node)]
    return [row for child in (node or {}).get("children", []) for row in rows_of(child)]


def _text_of(node: Json | str) -> str:
    return node if isinstance(node, str) else "".join(map(_text_of, node["children"]))


class App:
    def __init__(self, stdin: IO[str], stdout: IO[str], surface: str) -> None:
        self._stdin, self._client = stdin, {"surface": surface, "client_id": "window"}
        self._messages: queue.Queue[str] = queue.Queue()
        self._is_outdated = False
        threading.Thread(target=lambda: [*map(self._messages.put, stdout)], daemon=True).start()
        self._ask("initialize")
        self._ask("ui_attach", **self._client, viewport={"columns": 120, "rows": 40})

    def say(self, prompt: str) -> None:
        """Take a whole turn."""
        self._send({"type": "user", "message": {"role": "user", "content": prompt}})
        self._wait_for(lambda message: message["type"] == "result")

    def band(self, width: int = 100) -> Json:
        """The tree above the prompt, as it is now."""
        self._is_outdated = False
        site = {"component": "AbovePrompt", "instance_id": "band"}
        props = BAND | {"bodyColumns": width}
        return self._ask("ui_render", **self._client, **site, props=props)["tree"]

    def next_band(self, width: int = 100) -> Json:
        """The band, once Claude Code has said to ask again. An app does not poll."""
        if not self._is_outdated:
            self._wait_for(lambda _: self._is_outdated)
        return self.band(width)

    def band_where(self, seen: Callable[[list[str]], object], width: int = 100) -> Json:
        """The first band whose rows satisfy `seen`."""
        deadline, tree = time.monotonic() + TIMEOUT_S, self.band(width)
        while not seen(rows_of(tree)):
            assert time.monotonic() < deadline, f"The band stays {rows_of(tree)}"
            tree = self.next_band(width)
        return tree

    def _ask(self, subtype: str, **fields: object) -> Json:
        id, request = str(uuid.uuid4()), {"subtype": subtype, **fields}
        self._send({"type": "control_request", "request_id": id, "request": request})
        answer = self._wait_for(lambda one: one.get("response", {}).get("request_id") == id)
        assert answer["response"]["subtype"] == "success", answer
        return answer["response"].get("response", {})

    def _send(self, message: Json) -> None:
        print(json.dumps(message), file=self._stdin, flush=True)

    def _wait_for(self, wanted: Callable[[Json], bool]) -> Json:
        while True:
            message = json.loads(self._messages.get(timeout=TIMEOUT_S))
            self._is_outdated |= message.get("subtype") == "ui_invalidate"
            if wanted(message):
                return message


@contextlib.contextmanager
def attach(sandbox: Sandbox, surface: str, **variables: str) -> Iterator[App]:
    argv, env = offline([*CLAUDE.argv, *STREAMING]), sandbox.env | CLAUDE.prepare(sandbox)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(argv, env=env | variables, cwd=sandbox.project, **pipes) as process:
        try:
            yield App(process.stdin, process.stdout, surface)
        finally:
            process.terminate()
