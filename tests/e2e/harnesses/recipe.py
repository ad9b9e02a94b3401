"""What it takes to give a harness a status line and bring it to its prompt."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tests.e2e.install import require_installed
from tests.e2e.isolation import offline
from tests.e2e.mock_api import REPLY
from tests.e2e.sandbox import Sandbox
from tests.e2e.terminal import Terminal, open_terminal


@dataclass(frozen=True)
class Recipe:
    id: str
    argv: Sequence[str | Path]
    # Gets the harness past its first-run questions, and returns the variables that it needs.
    prepare: Callable[[Sandbox], dict[str, str]]
    # Text on the screen once it takes input.
    ready: str
    # The file that holds the slot, relative to the home folder, if it takes a command.
    settings: str = ""
    # That file with a given command in the slot, in a form that the harness does not rewrite.
    settings_text: Callable[[str], str] | None = None
    # A question that it may ask first, to which Enter says yes.
    question: str | None = None
    # A harmless key that makes it repaint.
    nudge: str | None = None

    def set_status_line(self, sandbox: Sandbox, command: str) -> Path:
        assert self.settings_text, f"{self.id} takes no command"
        return sandbox.write(self.settings, self.settings_text(command))

    def run(self, sandbox: Sandbox, *arguments: str | Path, **variables: str) -> str:
        """Run one of its commands that need no terminal, and return the output."""
        require_installed()
        return sandbox.run(*offline([*self.argv, *arguments]), **self.prepare(sandbox) | variables)

    @contextlib.contextmanager
    def start(self, sandbox: Sandbox, columns: int = 120) -> Iterator[Terminal]:
        require_installed()
        env = sandbox.env | self.prepare(sandbox)
        with open_terminal(self.argv, env, sandbox.project, columns) as terminal:
            yield self._once_ready(terminal)

    def start_beside(self, other: Terminal, sandbox: Sandbox) -> Terminal:
        """In a new window of that terminal's tmux, with which it ends."""
        require_installed()
        env = sandbox.env | self.prepare(sandbox)
        return self._once_ready(other.beside(self.argv, env, sandbox.project))

    def _once_ready(self, terminal: Terminal) -> Terminal:
        if question := self.question:
            first = terminal.wait_until(
                lambda screen: question in screen or self.ready in screen, "its first screen"
            )
            if question in first:
                terminal.press("Enter")
        terminal.wait_for(self.ready)
        return replace(terminal, nudge=self.nudge)


def take_turn(terminal: Terminal) -> None:
    terminal.submit("Say hello")
    terminal.wait_for(REPLY)
