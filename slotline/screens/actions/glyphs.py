"""Asking whether the terminal's font has the glyphs that some presets use."""

from collections.abc import Callable

from slotline.backends.changes.answers import SEES_GLYPHS
from slotline.screens import text
from slotline.screens.confirm import ConfirmScreen
from slotline.screens.state.store import Store

_GLYPHS = "\ue0b0    \ue0b6\ue0b4    \uf07c    \uf418"


async def ask(store: Store, then: Callable[[bool], object] = bool) -> None:
    """The answer is remembered, and given to `then`. Esc is no answer."""

    def answered(sees: bool | None) -> None:
        if sees is not None:
            store.write(lambda: SEES_GLYPHS.write(sees))
            then(sees)

    body = [
        text.text("Do you see an arrowhead, a circle, a folder and a branch?"),
        text.text(f"\n    {_GLYPHS}\n", "$primary"),
        text.text("If any is a box, a gap or a question mark, say no.", text.QUIET),
        text.text("Presets are then drawn without them. You are asked only once.", text.QUIET),
    ]
    question = ConfirmScreen("Your terminal's font", text.rows(body), "Yes, all four", "No")
    await store.app.push_screen(question, answered)
