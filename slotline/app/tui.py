"""Starting the app."""

from __future__ import annotations

import gc
import threading


def run_app() -> int:
    # Starting makes hardly any garbage, and looking for it is a tenth of the wait. The app turns
    # the collector on again after its first frame.
    gc.disable()
    from slotline.backends.easel import Easel, Look
    from slotline.backends.slot import project_folder

    easel = Easel(project_folder(None))
    # The disk and git answer while Textual is being imported.
    threading.Thread(target=easel.draw, args=(Look(), {}), daemon=True).start()
    from slotline.app.application import SlotlineApp

    app = SlotlineApp(easel)
    app.run()
    return app.return_code or 0
