"""Actions and their keys: declared once, as bindings, for the footer, the palette and the help."""

from collections.abc import Iterator

from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode
from textual.events import Click
from textual.keys import key_to_character
from textual.style import Style
from textual.widget import Widget

from slotline.screens.text import KEY, NOTHING

_ALWAYS = ("colon", "question_mark", "q")


def act(keys: str, action: str, command: str, does: str, footer: str = "") -> Binding:
    """A binding that is the palette's `command` too, and is in the footer if it has that label."""
    return Binding(keys, action, footer, show=bool(footer), tooltip=does, id=command)


def declared(node: type[DOMNode]) -> Iterator[Binding]:
    """The class's own `act`s, without those that it inherits."""
    return (one for one in vars(node).get("BINDINGS", ()) if isinstance(one, Binding) and one.id)


def spelled(binding: Binding) -> str:
    key = binding.key.split(",")[0]
    sign = (key_to_character(key) or "").strip()
    return (
        binding.key_display or (sign if sign.isprintable() else "") or key.replace("escape", "esc")
    )


def pressing(shown: Content, key: str) -> Content:
    """`shown`, marked so that a click on it presses `key`."""
    return shown.stylize(Style.from_meta({"key": key}))


class Actor:
    """A node that can disable or relabel its actions as its state changes."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.allows(action)

    def allows(self, action: str) -> bool:
        return True

    def label(self, action: str) -> str | None:
        """The action's label in the footer. None keeps the binding's, and "" hides it."""
        return None


class KeyStrip(Widget):
    """One row of text, in which whatever is `pressing` can be clicked."""

    ALLOW_SELECT = False

    def on_click(self, event: Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


class KeyBar(KeyStrip):
    """The footer. Textual's mounts a widget per key at each change, and cuts off the last keys."""

    def __init__(self, general: type[DOMNode]) -> None:
        super().__init__()
        self._general = {binding.id for binding in declared(general)}
        self._shown = NOTHING

    def show(self) -> None:
        """Paint it again only if its keys have changed, which a live screen's seldom do."""
        if not (self.is_attached and self._line().is_same(self._shown)):
            self.refresh()

    def render(self) -> Content:
        self._shown = self._line()
        return self._shown

    def _line(self) -> Content:
        hints: dict[str, Content] = {}
        seen = set()
        active = self.screen.active_bindings
        # Textual lists a screen's inherited keys first, and they matter least.
        for key in sorted(active, key=lambda key: active[key].binding.id in self._general):
            node, binding = active[key][:2]
            if binding.show and (node, binding.action) not in seen:
                seen.add((node, binding.action))
                label = node.label(binding.action) if isinstance(node, Actor) else None
                hint = Content.assemble(
                    " ", (spelled(binding), KEY), f" {label or binding.description} "
                )
                hints[key] = NOTHING if label == "" else pressing(hint, key)
        last = Content("").join(hints.pop(key) for key in _ALWAYS if key in hints)
        room, first = self.size.width - last.cell_length, Content("")
        for hint in hints.values():
            if first.cell_length + hint.cell_length <= room:
                first += hint
        return first + " " * (room - first.cell_length) + last
