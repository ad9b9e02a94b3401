"""What a harness declaration can say. The defaults are what most harnesses do.

`render` loads this module and one declaration, so neither may import anything costly.
"""

from __future__ import annotations

import os
import sys

from slotline.harnesses.facts import NAMES, checked
from slotline.harnesses.slot_kinds import CommandSlot, SlotKind
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from slotline.harnesses.facts import Fact, Facts, Recorded

    # The number or switch at the first of these keys, in the strongest settings file that has one.
    Setting = Callable[..., float | None]
    # The tokens at which a harness compacts, and whether that is known and not only likely.
    Point = tuple[float, bool]
    # "working", "waiting" or "idle", and when that began.
    State = tuple[str, float | None]

SCOPES = ("user", "project", "local")


class Harness:
    id: str
    title: str
    other_names: tuple[str, ...] = ()  # What people call it, beside its id, title and programs.
    rank = 100  # Its position in lists.
    evidence: str  # How the declaration was checked.
    verified = True  # An unverified harness is taken only by name,
    experimental = False  # as is one whose makers call its slot that.

    # Settings

    programs: tuple[str, ...] = ()  # Any of these on PATH proves that it is installed,
    markers: tuple[str, ...] = ("",)  # as does any of these in its folder.
    default_folder: str
    folder_variable = ""  # It moves the folder,
    below_variable = ""  # to its value and this.
    settings_name = "settings.json"
    scopes: tuple[str, ...] = ("user",)
    accepts: tuple[str, ...] = ()  # Of JSON's extensions: "comments", "trailing commas".
    slot: SlotKind = CommandSlot()
    has_defaults = False  # Whether any file is weaker than the user's.
    # A settings key, and the value that hides the bar.
    hidden_by: tuple[tuple[str, bool], ...] = ()
    reload = ""  # What the person must do before a changed slot shows.

    # Running

    posix_shell = "sh"
    windows_shell = "cmd"
    runs_paths = False  # Whether a command that is just an existing path skips the shell.
    expands_variables = False  # Whether it replaces $NAME itself, even inside quotes.
    time_limit: float | None = None
    tick_cancels = False  # Whether a refresh tick kills a run in progress.

    # Drawing

    margin = 4  # Columns of the terminal that the bar cannot use.
    padded_sides = 2
    has_width = True  # Whether a render can find out how wide its terminal is.
    most_rows: int | None = None
    most_bytes: int | None = None
    most_row_characters: int | None = None  # Escapes included.
    links = True
    needs_output = False  # Whether printing nothing shows an error or a stale row.

    # Payload

    facts: Mapping[Fact, str] = {}  # Each fact that it gives, and its path in the payload.
    derived: tuple[Fact, ...] = ()  # The facts that `derive` adds.
    seldom: tuple[Fact, ...] = ()  # Those of `facts` that are read if sent, but not to be expected.
    no_session = ""  # The id that it sends when there is no session.
    size_is_limit = False  # Whether its context size is where it compacts, not the model's window.
    percent_is_net = False  # Whether its percentage leaves out a part of the tokens and the size.
    empty_is_real = False  # Whether a frame with no context figure always means that there is none.

    # Transcript

    # What its transcript tells. With any, it has a dialect in `transcript/dialects`.
    recorded: tuple[Recorded, ...] = ()
    # What a compaction's row has in it, if the old context figure stays until the next reply.
    compaction_mark = b""
    without_todos = ""  # Why a session may have none, if its todo tools are not always there.

    # Live sessions

    # The variable that has its process's id. With none, that is the fact `pid` or an ancestor.
    pid_variable = ""
    # Whether its transcript has a call that waits for the person's leave as one that is running,
    asks_unseen = False
    never_asks: tuple[str, ...] = ()  # except in these permission modes.
    # What its terminal's title begins with, and the state then.
    title_marks: Mapping[str, str] = {}

    def gives(self) -> set[str]:
        """All that a component may need of it."""
        told = (*self.facts, *self.derived, *self.recorded)
        return {name for name in told if name not in self.seldom}

    @property
    def caveat(self) -> str:
        """The word for why it is taken only by name, if it is."""
        return "experimental" if self.experimental else "" if self.verified else "unverified"

    def folder(self) -> str:
        moved = os.environ.get(self.folder_variable) if self.folder_variable else None
        return os.path.expanduser(moved + self.below_variable if moved else self.default_folder)

    def user_file(self) -> str:
        return os.path.abspath(f"{self.folder()}/{self.settings_name}")

    def usual_file(self) -> str:
        """The user's file when no variable has moved it."""
        return os.path.abspath(os.path.expanduser(f"{self.default_folder}/{self.settings_name}"))

    def layers(self, project: str) -> list[tuple[str, str]]:
        """The scope and path of each file read when started in `project`, weakest first.

        A scope that is not in `scopes` is one that we read and never write.
        """
        folder = f"{project}/{os.path.basename(self.default_folder)}"
        files = {
            "user": self.user_file(),
            "project": f"{folder}/settings.json",
            "local": f"{folder}/settings.local.json",
        }
        return [(scope, files[scope]) for scope in self.scopes]

    def detected(self) -> bool:
        from slotline.system.shells import which

        return any(os.path.exists(f"{self.folder()}/{name}") for name in self.markers) or any(
            map(which, self.programs)
        )

    def trusts(self, project: str, user_settings: Any) -> bool | None:
        """Whether it would run a status line in `project`. None where it does not ask."""
        return None

    def missing_feature(self) -> str | None:
        """What the installed version lacks for the bar. Only `doctor` asks: this may run it."""
        return None

    def blockers(self, settings: Any, scope: str) -> list[str]:
        """The keys in one settings file that keep the bar from being drawn."""
        return [key for key, hiding in self.hidden_by if dig(settings, key.split(".")) is hiding]

    def rejects(self, settings: Any) -> str | None:
        """Why it would ignore a file that parses, if it would."""
        return None

    def shell(self, platform: str = sys.platform) -> str:
        return self.windows_shell if platform == "win32" else self.posix_shell

    def argv(self, command: str) -> list[str] | str:
        """How it would start `command`."""
        if self.expands_variables and "$" in command:
            from slotline.harnesses.variables import expand

            command = expand(command, os.environ)
        if self.runs_paths and os.path.isfile(path := os.path.expanduser(command)):
            return [path]
        from slotline.system.shells import shell_argv

        return shell_argv(command, self.shell())

    def variables(self, project: str, facts: Facts) -> dict[str, str]:
        """The variables that it adds for its command, in a session started in `project`."""
        return {}

    def seconds_allowed(self, value: Mapping[str, Any]) -> float | None:
        """How long a run may take before the harness ends it."""
        tick = (
            value.get(self.slot.options.get("refresh_interval", "")) if self.tick_cancels else None
        )
        return tick if isinstance(tick, int | float) and tick >= 1 else self.time_limit

    def usable_width(self, columns: int, value: Mapping[str, Any], facts: Facts) -> int:
        """The cells that a row may fill in a terminal of `columns`."""
        return columns - self.margin - self.padded_sides * self.slot.padding(value)

    def terminal_columns(self, columns: int, value: Mapping[str, Any]) -> int:
        """The terminal's width, given the COLUMNS that the harness set."""
        return columns

    def keeps_true_colour(self) -> bool:
        """Whether it passes a 24-bit colour on as it is, in this environment."""
        return True

    def row_cap(self, lines: int | None, value: Mapping[str, Any]) -> int | None:
        """The most rows that it draws in a terminal of `lines`."""
        return self.most_rows

    def compaction_windows(self) -> list[int] | None:
        """The likely sizes, if its percentage can be of a smaller window than it states."""
        return None

    def means_empty(self, facts: Facts) -> bool:
        """Whether this frame, which has no context figure, means that there is none."""
        return self.empty_is_real

    def spending_age(self, facts: Facts) -> float | None:
        """The seconds in which the session ran up its totals. None if they may be of any age."""
        return facts["duration_ms"] / 1000 if "duration_ms" in facts else None

    def compaction_point(self, facts: Facts, tokens: int, size: int, setting: Setting) -> Point:
        """Where it compacts, or 0 if there is no telling. With compaction off, the whole window.

        It is asked only if its payload has not given the fact `compacts_at`.
        """
        return 0, False

    def setting_files(self, project: str) -> list[str]:
        """The files that may move its compaction point, weakest first."""
        return [path for _, path in self.layers(project)]

    def process_state(self, facts: Facts) -> State | None:
        """The state that its process gives right now, outside any transcript."""
        return None

    def reported_state(self, facts: Facts) -> State | None:
        """The state that its bridge gives, which renders whenever that changes."""
        report = facts.get("activity")
        if report and report["state"] in ("working", "waiting", "idle"):
            return report["state"], report["since"] / 1000 if report["since"] else None
        return None

    def may_ask_unseen(self, facts: Facts) -> bool:
        return self.asks_unseen and facts.get("permission") not in self.never_asks

    def read_title(self, title: str) -> tuple[str | None, str]:
        """The state that its terminal's title tells, and the rest of the title."""
        mark = next(filter(title.startswith, self.title_marks), "")
        return self.title_marks.get(mark), title.removeprefix(mark)

    def read_facts(self, payload: Any) -> Facts:
        """What `payload` says. A field that is missing, or of the wrong type, is left out."""
        found = {name: dig(payload, path.split(".")) for name, path in self.facts.items()}
        given = found.get("model_name") or found.get("model_id")
        if not (given and type(given) is str):
            # Versions and gateways differ in whether the model is a name or an object.
            model = dig(payload, ("model",))
            names = (model, *(dig(model, (key,)) for key in ("display_name", "name", "id")))
            found["model_name"] = next((name for name in names if name and type(name) is str), None)
        if found.get("session_id") == self.no_session:
            found["session_id"] = None
        self.derive(payload, found)
        return checked(found)

    def payload_of(self, facts: Facts) -> dict[str, Any]:
        """The payload that it would send to say `facts`."""
        payload: dict[str, Any] = {}
        for name, path in self.facts.items():
            if name in facts:
                *parents, key = path.split(".")
                table = payload
                for parent in parents:
                    table = table.setdefault(parent, {})
                table[key] = int(facts[name]) if name in NAMES["instant"] else facts[name]
        return payload

    def derive(self, payload: Any, facts: Facts) -> None:
        """Add or correct the facts that take more than a path."""
