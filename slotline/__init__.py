"""One status bar for every coding-agent CLI."""

import os
import sys

__version__ = "0.2.0"


def main() -> int:
    """The `slotline` program. It dispatches before any import, since `render` pays for each."""
    command = sys.argv[1] if sys.argv[1:] and not {"-h", "--help"} & set(sys.argv) else None
    # These two skip tearing the interpreter down, which would add a tenth. They buffer nothing.
    if command == "render":
        try:
            _run_bundled("slotline.render.main")
        finally:
            os._exit(0)  # A harness drops the output of a command that fails.
    if command == "print" and _run_bundled("slotline.render.printing"):
        os._exit(0)
    from slotline.session.old_caches import remove_old_caches

    remove_old_caches()
    if sys.argv[1:] == ["serve", "mod"]:
        from slotline.bridges.claude_mod import answer

        return answer()
    if command == "serve":
        from slotline.bridges.codex_server import serve

        return serve(sys.argv[2:])
    if sys.argv[1:] == ["--version"]:  # `on` runs this, to try the launcher.
        print(f"slotline {__version__}")
        return 0
    if not sys.argv[1:] and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from slotline.app.start import run_app

        return run_app()
    from slotline.cli.main import run_command

    return run_command(sys.argv[1:])


def _run_bundled(entry: str) -> object:
    """What that module's `run` makes of the command's arguments."""
    import gc
    from _frozen_importlib_external import SourceFileLoader

    gc.disable()  # Nothing lives long enough to be worth collecting.
    # This is `import slotline.bundle`, without Python's search of our folder.
    bundle = type(sys)("slotline.bundle")
    bundle.__file__ = f"{__path__[0]}{os.sep}bundle.py"
    SourceFileLoader(bundle.__name__, bundle.__file__).exec_module(bundle)
    bundle.start(entry)
    __import__(entry)  # In case the bundle lacks it.
    result = sys.modules[entry].run(sys.argv[2:])
    bundle.refresh()
    return result
