"""What other tools import, to have a row in the status line. See docs/sdk.md.

This is on their render path, so each name is loaded when it is first used, and none loads Textual.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.components.base import Segment
    from slotline.sdk import lines
    from slotline.sdk.declarations import Options, StatusLineDecl
    from slotline.sdk.host import Host
    from slotline.sdk.host_slots import Finding, Result
    from slotline.sdk.registry import Connector, component, define_statusline
    from slotline.sdk.usage import record_usage
    from slotline.session.context import Context
    from slotline.system.errors import SlotlineError

__all__ = [
    "Connector",
    "Context",
    "Finding",
    "Host",
    "Options",
    "Result",
    "Segment",
    "SlotlineError",
    "StatusLineDecl",
    "component",
    "define_statusline",
    "lines",
    "record_usage",
]

_HOMES = {
    "Connector": "sdk.registry",
    "Context": "session.context",
    "Finding": "sdk.host_slots",
    "Host": "sdk.host",
    "Options": "sdk.declarations",
    "Result": "sdk.host_slots",
    "Segment": "components.base",
    "SlotlineError": "system.errors",
    "StatusLineDecl": "sdk.declarations",
    "component": "sdk.registry",
    "define_statusline": "sdk.registry",
    "lines": "sdk.lines",
    "record_usage": "sdk.usage",
}

if not TYPE_CHECKING:  # Or a type checker would let any misspelt name pass.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        __import__(home := f"slotline.{_HOMES[name]}")
        return sys.modules[home] if name == "lines" else getattr(sys.modules[home], name)
