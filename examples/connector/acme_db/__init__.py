"""An example connector: the size of the project's `acme.db`, and how often it has been queried."""

import os

from slotline.sdk import Context, Options, Segment, define_statusline

NAME = "acme-db"
DATABASE = "acme.db"


def render(ctx: Context) -> list[Segment]:
    path = os.path.join(ctx.project_dir or ctx.cwd or "", DATABASE)
    if os.path.isfile(path):
        state = Segment(f"{os.path.getsize(path) // 1024} KiB", "good")
    else:
        state = Segment("no database", "muted")
    calls = ctx.usage.calls
    return [Segment(NAME, "accent"), state, Segment(f"{calls} call{'s' * (calls != 1)}")]


statusline = define_statusline(
    NAME,
    description="The size of acme.db, and the queries so far.",
    render=render,
    options=Options(refresh_interval=5, max_lines=1),
)
