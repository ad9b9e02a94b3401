"""One status bar for every coding-agent CLI."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

__version__ = "0.2.0"


def main() -> int:
    """The `slotline` program. It dispatches before any import, since `render` pays for each."""
    if sys.argv[1:2] == ["render"] and not {"-h", "--help"} & set(sys.argv):
        _render(sys.argv[2:])
    if sys.argv[1:2] == ["print"] and not {"-h", "--help"} & set(sys.argv):
        _print(sys.argv[2:])
    from slotline.session.old_caches import remove_old_caches

    remove_old_caches()
    if sys.argv[1:] == ["serve", "mod"]:
        from slotline.bridges.claude_mod import answer

        return answer()
    if sys.argv[1:2] == ["serve"] and not {"-h", "--help"} & set(sys.argv):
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


def _render(arguments: list[str]) -> None:
    import os

    try:
        bundle = _start_bundle("slotline.render.main")
        from slotline.render.main import run

        run(arguments)
        bundle.refresh()
    finally:
        # A harness drops the output of a command that fails. Nothing is buffered, and tearing the
        # interpreter down would add a tenth to the run.
        os._exit(0)


def _print(arguments: list[str]) -> None:
    """It returns only if the command proper is needed."""
    import os

    bundle = _start_bundle("slotline.render.printing")
    from slotline.render.printing import run

    if run(arguments):
        bundle.refresh()
        os._exit(0)


def _start_bundle(entry: str) -> "ModuleType":
    import gc
    import os
    from _frozen_importlib_external import SourceFileLoader

    gc.disable()  # Nothing lives long enough to be worth collecting.
    # This is `import slotline.bundle`, without Python's search of our folder.
    bundle = type(sys)("slotline.bundle")
    bundle.__file__ = f"{__path__[0]}{os.sep}bundle.py"
    SourceFileLoader(bundle.__name__, bundle.__file__).exec_module(bundle)
    bundle.start(entry)
    return bundle
