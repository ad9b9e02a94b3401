"""The bar as the editor shows it: every placed row, whole, with a sample where nothing shows."""

import copy
from collections.abc import Mapping
from typing import NamedTuple

from slotline.backends.preview import samples
from slotline.backends.preview.live import AppView
from slotline.components.base import Segment
from slotline.config import ORIGINAL
from slotline.config.blueprint import ComponentBlueprint, component_blueprint, line_blueprint
from slotline.config.config import Config
from slotline.config.edits import rearrange
from slotline.config.edits.rearrange import Spot
from slotline.config.model import SIDES, Line, Placement, component_name
from slotline.render.row.items import Item
from slotline.render.rows import LineDrawer
from slotline.text.spans import Position, Span


class EditableRow(NamedTuple):
    """One placement.

    Attributes:
        line: None if slotline does not arrange its row: another program does, or nothing does.
        cells: The columns that each component fills, from left to right.
        absent: For each component that the real bar does not show, why.
    """

    placement: Placement
    line: Line | None
    spans: list[Span]
    cells: dict[Spot, range]
    absent: dict[Spot, str]
    remark: str
    is_top: bool


class _Drawer(LineDrawer):
    """Takes each item from the real bar, so that no command or plugin is run a second time."""

    def __init__(self, view: AppView) -> None:
        preview = view.preview
        super().__init__(
            preview.blueprint([]), samples.FullContext(preview.session.now), preview.viewport, 0
        )
        self._config, self._harness = preview.config, preview.harness.id
        items = (item for row in view.bar.rows if row.layout for item in row.layout.items())
        self.real = {item.position: item for item in items}
        self.line = Line("", "")

    def item(self, component: ComponentBlueprint) -> Item:
        assert component["position"] is not None
        item = copy.copy(self.real.get(component["position"]))
        written = rearrange.item_at(self.line, _spot(component["position"]))
        if item is None and (configured := self._config.component(written or "")):
            sample = samples.for_sample(configured)
            item = super().item(component_blueprint(sample, self._config, self._harness))
        item = item or Item(Segment(component["use"]), 0)
        item.text, item.only_with = item.full, ""
        return item


def editable_rows(view: AppView, width: int) -> list[EditableRow]:
    """Each row is spread over `width`, or is as much wider as it must be."""
    config, harness = view.preview.config, view.preview.harness.id
    drawer, top = _Drawer(view), config.arrangement(harness).top
    shown = {span[4] for row in view.bar.rows for span in row.spans}
    found = []
    for placement in config.placements(harness):
        if placement.line == ORIGINAL and view.preview.original is None:
            continue
        line = config.line(placement.line)
        drawn = [row for row in view.bar.rows if row.line == placement.line]
        remarks = {
            "gone": line is None,
            "hidden": placement.hidden,
            "left out": any(row.left_out for row in drawn),
            "top": placement is top,
            f"{len(drawn)} rows": len(drawn) > 1,
        }
        remark = next((word for word, holds in remarks.items() if holds), "")
        if line is None or line.name == ORIGINAL or line.source == "connector":
            spans = drawn[0].spans if drawn else []
            found.append(EditableRow(placement, None, spans, {}, {}, remark, placement is top))
            continue
        drawer.line = _with_unknown_names_as_text(config, line)
        spans = _whole(drawer, config, harness, placement, width)
        absent = {
            _spot(at): _why_absent(at, drawer.real)
            for at in (span[4] for span in spans)
            if at and at not in shown and not placement.hidden
        }
        found.append(
            EditableRow(placement, line, spans, _cells(spans), absent, remark, placement is top)
        )
    return found


def _with_unknown_names_as_text(config: Config, line: Line) -> Line:
    return line.replacing(
        lambda item: (
            item
            if config.component(item)
            else {"text": f"{component_name(item)}?", "color": "critical"}
        )
    )


def _whole(
    drawer: _Drawer, config: Config, harness: str, placement: Placement, width: int
) -> list[Span]:
    rows = drawer.rows(line_blueprint(config, harness, placement, drawer.line))
    if not rows or not (layout := rows[0].layout):
        return []
    spans = layout.draw(width) or layout.draw(None) or []
    drawn = {span[4] for span in spans}
    # A separator with nothing beside it is not drawn, and must be there to be selected.
    if idle := [item for item in layout.items() if item.position not in drawn]:
        for item in idle:
            item.separates = False
        spans = layout.draw(width) or layout.draw(None) or []
    return spans


def _why_absent(position: Position, real: Mapping[Position | None, Item]) -> str:
    if position in real and not real[position].text:
        return "The bar has no room for it at this width."
    return "The bar does not show it now, so this is a sample."


def _cells(spans: list[Span]) -> dict[Spot, range]:
    cells: dict[Spot, range] = {}
    column = 0
    for _, size, _, _, position in spans:
        if position:
            start = cells[_spot(position)].start if _spot(position) in cells else column
            cells[_spot(position)] = range(start, column + size)
        column += size
    return cells


def _spot(position: Position) -> Spot:
    return Spot(SIDES.index(position[1]), *position[2:])
