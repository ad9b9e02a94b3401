"""One status bar for every coding-agent CLI."""

import sys

__version__ = "0.1.0"


def main() -> int:
    """The `slotline` program. It dispatches before any import, since `render` pays for each."""
    if sys.argv[1:2] == ["render"] and not {"-h", "--help"} & set(sys.argv):
        from slotline.render.command import run

        run(sys.argv[2:])
    if sys.argv[1:] == ["--version"]:  # `on` runs this, to try the launcher.
        print(f"slotline {__version__}")
        return 0
    from slotline.app.cli import run_command

    return run_command(sys.argv[1:])
