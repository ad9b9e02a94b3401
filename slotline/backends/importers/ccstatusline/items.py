"""One item of a ccstatusline row, as a component with its options."""

from typing import Any, NamedTuple

from slotline.backends.importers.ccstatusline.widgets import Widget

_GAUGES = {"progress": 32, "progress-short": 16, "slider": 10, "slider-only": 10}
_GAUGE_OPTION = {"context/bar": "width", "limits/five-hour": "bar", "limits/weekly": "bar"}
_CONTENT = {"custom-text": "customText", "custom-symbol": "customSymbol"}
_ESSENTIAL = {"text": "text", "link": "url", "command": "command"}


class Converted(NamedTuple):
    use: str
    options: dict[str, Any]
    lost: list[str]  # The item's settings that the component has no option for.

    @property
    def is_blank(self) -> bool:
        return self.use in _ESSENTIAL and not self.options[_ESSENTIAL[self.use]].strip()


def convert(item: dict[str, Any], widget: Widget, settings: dict[str, Any]) -> Converted:
    use, label, options = widget.component, widget.label, dict(widget.options)
    # The hide flags need no carrying: a component with nothing to say is always left out.
    metadata = {
        key: value
        for key, value in item["metadata"].items()
        if not key.startswith("hide") and value not in ("", "false")
    }
    lost = [key for key in ("maxWidth", "numberFormat", "preserveColors") if item.get(key)]

    if use == "context/percent" and metadata.pop("inverse", None):
        use = "context/left"
    elif use == "context/percent" and metadata.get("display") in _GAUGES:
        use = "context/bar"
    if use in _GAUGE_OPTION and metadata.get("display") in _GAUGES:
        options[_GAUGE_OPTION[use]] = _GAUGES[metadata.pop("display")]
    elif use == "dir":
        metadata.pop("abbreviateHome", None)  # Ours always does.
        if (segments := metadata.get("segments", "")).isdecimal() and len(segments) < 4:
            options["depth"] = int(metadata.pop("segments"))
    elif use == "text":
        options["text"] = item.get(_CONTENT[item["type"]], "")
    elif use == "link":
        options |= {key: metadata.pop(key, "") for key in ("url", "text")}
    elif use == "command":
        options["command"] = item.get("commandPath", "")
        seconds = settings.get("customCommandCacheTtlSeconds", 0)
        options["every"] = seconds if seconds > 0 else 0

    if item.get("rawValue") or settings.get("minimalistMode"):
        label = ""
    elif "character" in item and label and not label.endswith(":"):
        label = item["character"]
    elif item.get("character"):
        lost.append("character")
    return Converted(use, {"label": label, **options}, [*lost, *metadata])
