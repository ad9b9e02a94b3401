"""Which of a harness's profiles the session runs in."""

import os

from slotline.components.base import Segment, component
from slotline.session.context import Context
from slotline.text import cells


@component("profile", "◐\uf2c1", priority=65)
def profile(ctx: Context) -> Segment | None:
    """Profile: The harness's folder, if it has been moved: `work` for `~/.claude-work`.

    Synonyms: account, work, personal
    """
    harness = ctx.sources.harness
    folder = os.path.abspath(ctx.sources.harness_folder or harness.folder())
    usual = os.path.expanduser(harness.default_folder)
    if os.path.realpath(folder) == os.path.realpath(usual):
        return None
    parent, name = os.path.split(folder)
    stem, name = os.path.basename(usual).lstrip("."), name.lstrip(".")
    if name == stem:  # As in ~/work/.claude, only the folder above tells it apart.
        name = os.path.basename(parent) or name
    elif name.startswith(stem) and name[len(stem)] in "-_.":
        name = name[len(stem) + 1 :] or name
    return Segment(name, short=cells.clip(name, 10))
