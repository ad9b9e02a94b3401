"""Removing what earlier releases cached of sessions, since it may hold a prompt or a password."""

import os

from slotline.system import cache, paths


def remove_old_caches() -> None:
    """It looks again whenever a session is added, since an older install may still be in a slot."""
    for root in (paths.folder("cache"), paths.spare_cache_folder()):
        added = (cache.stamp(f"{root}/sessions") or (0,))[0]
        checked = cache.stamp(mark := f"{root}/checked")
        if (checked and checked[0] == added) or not os.access(f"{root}/", os.W_OK):
            continue
        for kind in ("sessions", "transcripts", "jobs", "errors"):
            files = [f"{at}/{one}" for at, _, names in os.walk(f"{root}/{kind}") for one in names]
            old = [one for one in files if not one.endswith(".seen") and cache.is_outdated(one)]
            if checked and not old and kind == "sessions":
                break  # No older install has run since.
            for file in old:
                cache.remove(file)
        try:
            os.close(cache.create(mark))
            os.utime(mark, ns=(added, added))
        except OSError:
            pass  # The next run looks again.
