"""Asking a tmux server about its panes. No answer is cached: a title may be someone's prompt."""

from slotline.system import processes

# Its server as "SOCKET,PID", which is how the variable TMUX begins, and its id, such as "%5".
# Each server counts its panes from 0, so one that has been restarted is told by its pid.
Pane = tuple[str, str]
_PATIENCE_S = 0.5


def command(server: str, *arguments: str) -> list[str]:
    return ["tmux", "-u", "-S", server.rpartition(",")[0], *arguments]


def panes(server: str, *variables: str) -> dict[Pane, list[str]]:
    """Those variables of each pane that is now on the server's socket, if it answers."""
    wanted = "\t".join([f"#{{{name}}}" for name in ("pid", "pane_id", *variables)])
    answer = processes.output_of(command(server, "list-panes", "-a", "-F", wanted), _PATIENCE_S)
    rows = [row.split("\t") for row in answer.split("\n")]
    socket = server.rpartition(",")[0]
    return {(f"{socket},{r[0]}", r[1]): r[2:] for r in rows if len(r) == 2 + len(variables)}
