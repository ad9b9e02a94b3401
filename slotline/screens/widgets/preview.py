"""The bar as the selected harness would draw it, and what there is to say about it."""

from collections.abc import Iterator

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip

from slotline.backends.preview.live import AppView
from slotline.render.output import plain
from slotline.screens import text
from slotline.screens.state.store import Store
from slotline.screens.text import QUIET
from slotline.screens.widgets.prose import Prose
from slotline.screens.widgets.terminal_colours import TerminalColours
from slotline.text import ansi
from slotline.text.spans import Span

_LEFT_OUT = " left out "


class BarView(TerminalColours):
    """The rows, on the ground that their theme is made for. `drawn` is their text."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.drawn: list[str] = []
        self._strips: list[Strip] = []
        self._key: object = None

    def show(self, view: AppView, airy: bool, steady: bool) -> None:
        """If `steady` it keeps its height, so that rows which come and go move nothing else."""
        preview, theme = view.preview, view.theme
        rows = [(row.spans, row.left_out) for row in view.bar.rows]
        key = (rows, theme, preview.indent, preview.columns, airy, steady)
        if key == self._key:
            return
        self._key = key
        self.drawn = [plain.encode(row.spans) for row in view.bar.shown]
        texts = [Text()] * airy + [self._row(row, left_out, view) for row, left_out in rows]
        # The margin below is the room into which a steady bar first grows.
        height = max(len(self._strips) if steady else len(texts) + airy, len(texts), 1)
        texts += [Text()] * (height - len(texts))
        ground = text.ground(theme)
        strips = [Strip(Segment.apply_style(one.render(self.app.console), ground)) for one in texts]
        grows = len(strips) != len(self._strips)
        self._strips = [strip.adjust_cell_length(preview.columns, ground) for strip in strips]
        self.refresh(layout=grows)

    def _row(self, row: list[Span], left_out: bool, view: AppView) -> Text:
        preview = view.preview
        drawn = Text(" " * preview.indent, end="")
        if not left_out:
            return drawn + text.painted(row, view.theme)
        mark = Style(color=view.theme.background, bgcolor=view.theme.warning)
        drawn.append(_LEFT_OUT, mark).append(" ")
        return drawn.append(" ".join(plain.encode(row).split()), "dim strike")

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(len(self._strips), 1)

    def render_line(self, y: int) -> Strip:
        if y >= len(self._strips):
            return Strip.blank(self.size.width, self.rich_style)
        strip = self._strips[y]
        beyond = Segment("╱" * (self.size.width - strip.cell_length), self.rich_style)
        return Strip([*strip, beyond]).crop(0, self.size.width)


class PreviewPane(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self.bar = BarView()
        self.remarks = Prose()
        self.border_title = "Preview"
        self.names_mistakes = True

    def compose(self) -> ComposeResult:
        yield self.bar
        yield self.remarks

    def show(self, store: Store, view: AppView, airy: bool, steady: bool) -> None:
        self.bar.show(view, airy, steady)
        mistakes = _mistakes(view) if self.names_mistakes else ()
        self.remarks.show(text.rows([*mistakes, *_remarks(store, view)]))
        self.remarks.display = bool(self.remarks.shown)
        title = Content.assemble(
            (" Preview", "bold"),
            text.cell(f" · {view.status.slot.title} · ", QUIET),
            _session(view),
            " ",
        )
        viewport = view.preview.viewport
        room = f" {viewport.width} of {view.preview.columns} columns "
        if viewport.width is None:
            room = " its width is unknown, so long rows wrap "
        if viewport.most_rows:
            room += f"· at most {text.count(viewport.most_rows, 'row')} "
        if (self.border_title, self.border_subtitle) != (title.markup, room):
            self.border_title, self.border_subtitle = title, room


def _session(view: AppView) -> Content:
    session = view.preview.session
    if view.request.scenario:
        return text.cell(f"scenario: {view.request.scenario}", "$warning")
    if session.seen is None:
        return text.cell("a sample session", QUIET)
    minutes = int(session.now - session.seen) // 60
    ages = ((minutes // 1440, "day"), (minutes // 60, "hour"), (minutes, "minute"))
    age = next((f"{text.count(number, unit)} ago" for number, unit in ages if number > 0), "live")
    return text.cell(f"your session, {age}", "$success")


def _mistakes(view: AppView) -> Iterator[Content]:
    if error := view.on_disk.config_error:
        yield text.marked("error", f"{error} Until then, the last good bar is drawn.")
    elif view.refusal:
        yield text.marked("error", view.refusal)
    for problem in view.config.problems:
        yield text.marked("warning", problem)


def _remarks(store: Store, view: AppView) -> Iterator[Content]:
    for name, cause in view.bar.errors.items():
        yield text.marked("warning", f"{name} failed: {cause}")
    if (own := view.owner_of("stack")) and own.folders:
        yield text.text(f"This is {view.stack_name}, and changes go there.", QUIET)
    if connector := view.preview.connector:
        yield text.text(f"The connector {connector} has this slot alone.", QUIET)
    harness = view.preview.harness
    is_busy = view.request.scenario == "busy" and "activity" in harness.gives()
    if is_busy and not view.preview.config.is_live(harness.id):
        yield text.hint("No row shows what the agent does. ", ":lines on activity", " adds one.")
    if view.original:
        yield from _original(store, view)
    elif not view.bar.rows:
        yield text.hint("The bar has no row to draw. ", ":lines on", " adds one.")


def _original(store: Store, view: AppView) -> Iterator[Content]:
    assert view.original is not None
    preview, outcomes = view.preview, store.originals.outcomes
    if not store.originals.allowed(view) and outcomes.get(view.original):
        yield text.hint("Your old line is shown as it last ran. ", "r", " runs it again.")
    elif not store.originals.allowed(view):
        foreign = preview.original and preview.original[1] in ("project", "local")
        why = "needs this project's files, and " if preview.held else ""
        why = "is from this project's files, and " if foreign else why
        why = why or "goes here, and "
        yield text.hint(f"Your old line {why}has not been run. ", "r", " runs it.")
    elif view.original not in outcomes:
        yield text.text("The old line is running…", QUIET)
    elif (outcome := outcomes[view.original]) is None or outcome["code"] is None:
        yield text.hint("The old line has not answered. ", "r", " runs it again.")
    elif not ansi.rows(outcome["output"]):
        said = " ".join(outcome["errors"].split())[-200:] or f"status {outcome['code']}"
        failure = f"The old line failed: {said}" if outcome["code"] else None
        yield text.marked("warning", failure or "The old line printed nothing.")
        if not (preview.is_in_a_real_session or store.originals.was_asked(view)):
            yield text.hint("It was run in an empty folder. ", "r", " runs it in this one.")
    elif outcome["took"] > preview.patience:
        yield text.text("The old line is slow, so the bar shows the rows of its last run.", QUIET)
