"""An example host: a row that says whether the project's last build passed.

The build leaves its exit status in a file: `make; echo $? > .buildlight`.
"""

import os
import shlex
import sys

from slotline.sdk import Host, StatusLineDecl

USAGE = "usage: buildlight install | uninstall | doctor | statusline --client ID"


def row() -> str:
    try:
        with open(".buildlight", "rb") as file:
            passed = file.read(16).strip() == b"0"
    except OSError:
        return "buildlight ○ no build yet"
    return "buildlight \x1b[32m● passed\x1b[0m" if passed else "buildlight \x1b[31m● failed\x1b[0m"


def main() -> int:
    # By its full path, since a harness that an editor starts may not have the shell's PATH.
    program = shlex.quote(os.path.abspath(sys.argv[0]).replace(os.sep, "/"))
    command = program + " statusline --client ${SLOTLINE_CLIENT}"
    host = Host("buildlight", StatusLineDecl(command, padding=0))

    match sys.argv[1:]:
        case ["statusline", "--client", client]:
            bar = host.compose(client, sys.stdin.buffer.read(), row())
            sys.stdout.buffer.write(f"{bar}\n".encode())  # UTF-8, whatever the locale.
            return 0
        case ["install" | "uninstall" as action]:
            results = host.install() if action == "install" else host.uninstall()
            print("\n".join(result.message for result in results) or "No harness was detected.")
            return 0 if results and all(result.ok for result in results) else 1
        case ["doctor"]:
            findings = host.doctor()
            print("\n".join(map(str, findings)) or "No problem found.")
            return 1 if any(finding.level != "note" for finding in findings) else 0
    print(USAGE, file=sys.stderr)
    return 2
