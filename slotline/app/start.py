"""Starting the app."""

import gc
import sys


def run_app() -> int:
    # Starting makes hardly any garbage, and looking for it is 4 % of the wait. The app turns
    # the collector on again after its first frame.
    gc.disable()
    _import_asyncio_without_ssl()
    from slotline.app.application import SlotlineApp
    from slotline.backends.preview.live import LivePreview
    from slotline.backends.slots.slot import project_folder

    app = SlotlineApp(LivePreview(project_folder(None)))
    app.run()
    return app.return_code or 0


def _import_asyncio_without_ssl() -> None:
    """We use no network, and loading OpenSSL takes 8 ms. asyncio does without it if it must."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]
        import asyncio  # noqa: F401

        del sys.modules["ssl"]
