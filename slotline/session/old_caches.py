"""Removing what earlier releases cached of sessions, since it may hold a prompt or a password."""

import os

from slotline.system import cache, paths


def remove_old_caches() -> None:
    """It is done once for each cache folder, which a mark then says."""
    for root in (paths.folder("cache"), paths.spare_cache_folder()):
        if os.access(mark := f"{root}/checked", os.F_OK) or not os.access(f"{root}/", os.W_OK):
            continue
        for kind in ("sessions", "transcripts", "jobs", "errors"):
            files = [f"{at}/{one}" for at, _, names in os.walk(f"{root}/{kind}") for one in names]
            for file in files:
                if not file.endswith(".seen") and cache.is_outdated(file):
                    cache.remove(file)
        try:
            os.close(cache.create(mark))
        except OSError:
            continue  # The next run looks again.
