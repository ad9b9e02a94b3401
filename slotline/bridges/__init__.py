"""Bridges: what runs `slotline render` for a harness that runs no command."""

import os

PLUGINS = os.path.join(os.path.dirname(__file__), "plugins")
