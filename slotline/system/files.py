"""Reading and replacing files that belong to the person."""

import codecs
import errno
import json
import os
import stat
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile

from slotline.system import cache, disk, paths
from slotline.system.errors import ChangedError, SlotlineError, TextError

BOM = "\ufeff"
MOST_BYTES = 16 << 20
LOCK_PATIENCE_S = 60
_TEMPORARY = ".slotline-tmp"
_JOURNAL = ".journal"
# A harness's sandbox mounts folders read-only, denies writes, and lays a device over a file.
_SANDBOX = "A sandbox may be the cause: if so, run the command outside it."
_NEXT_STEPS = {
    errno.ENOSPC: "Free some space",
    errno.EDQUOT: "Free some space",
    errno.ENOTDIR: "Move aside the file that is in its folder's place",
    errno.EEXIST: "Move aside the file that is in its folder's place",
    errno.ENOENT: "Check that it is there",
    errno.ELOOP: "Mend the link",
    # A file that is mounted by itself, as in a container, cannot be deleted.
    errno.EBUSY: "Mount its folder instead of the file",
    errno.ETXTBSY: "Close that program",
}


def explain(what: str, cause: OSError) -> tuple[str, str]:
    """An error's message, which is `what` and what the system said, and its remedy."""
    step = _NEXT_STEPS.get(cause.errno or 0, "Check its owner and permissions")
    remedy = f"{step}, and try again."
    if cause.errno == errno.EROFS:
        remedy = _SANDBOX
    elif cause.errno in (errno.EACCES, errno.EPERM):
        remedy += f" {_SANDBOX}"
    return f"{what}: {cause.strerror or cause}.".removeprefix(": "), remedy


def as_error(cause: OSError) -> SlotlineError:
    """For a failure of the system that nothing has foreseen."""
    return SlotlineError(*explain(paths.tilde(str(cause.filename or "")), cause))


def read(path: str, most: int = MOST_BYTES) -> bytes | None:
    """The file's bytes, or None if there is no such file. A half-made write is not seen."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            is_covered = stat.S_ISCHR(status.st_mode) and not os.path.islink(path)
            remedy = _SANDBOX if is_covered else "Move it aside and try again."
            raise SlotlineError(f"{paths.tilde(path)} is not a regular file.", remedy)
        if status.st_size > most:
            raise SlotlineError(
                f"{paths.tilde(path)} is larger than {most >> 20} MiB, the most that is read.",
                "Make it smaller and try again.",
            )
        with disk.patiently(path, lambda: open(path, "rb")) as file:
            data = file.read()
        whole = _before_tear(_journal_of(os.path.realpath(path)), data)
        return data if whole is None else whole
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as cause:
        raise SlotlineError(*explain(f"{paths.tilde(path)} cannot be read", cause)) from cause


def read_named(path: str, remedy: str, most: int = MOST_BYTES) -> bytes:
    """The bytes of a file that a person has named. `remedy` says what to name instead."""
    if os.path.exists(path) and not os.path.isfile(path):
        what = "a folder, not a file" if os.path.isdir(path) else "not a regular file"
        raise SlotlineError(f"{paths.tilde(os.path.abspath(path))} is {what}.", remedy)
    if (data := read(path, most)) is None:
        raise SlotlineError(f"{paths.tilde(path)} does not exist.", remedy)
    return data


def decode(data: bytes, path: str) -> tuple[str, str]:
    """The byte-order mark, if any, and the text after it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:2]:
        raise SlotlineError(
            f"{paths.tilde(path)} is saved as UTF-16.", "Save it as UTF-8 and try again."
        )
    try:
        text = data.decode()
    except UnicodeDecodeError as cause:
        before = data[: cause.start].decode()
        what = f"byte 0x{data[cause.start]:02x} is not UTF-8"
        remedy = "Save the file as UTF-8 and try again."
        raise error_at(path, before, len(before), what, remedy) from cause
    return (BOM, text[1:]) if text.startswith(BOM) else ("", text)


def error_at(path: str, text: str, offset: int, cause: str, remedy: str) -> TextError:
    line = text.count("\n", 0, offset) + 1
    column = offset - text.rfind("\n", 0, offset)
    return TextError(paths.tilde(path), (line, column), cause, remedy)


def line_end(text: str) -> str:
    """The line end that most of `text` uses."""
    return "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"


def missing_folders(path: str) -> list[str]:
    """The folders that writing `path` would create, innermost first."""
    folders = []
    folder = os.path.dirname(os.path.realpath(path))
    # On Windows even the root can be missing, as a drive that is not there.
    while not os.path.lexists(folder) and folder not in folders:
        folders.append(folder)
        folder = os.path.dirname(folder)
    return folders


def why_read_only(path: str, remedy: str = "") -> SlotlineError | None:
    """Why the file cannot be replaced, or None. `remedy` is for one that its mode or owner bars."""
    target = os.path.realpath(path)
    needed = {target: "is read-only"}
    if not disk.is_shared(target):
        needed[os.path.dirname([target, *missing_folders(target)][-1])] = "is in a read-only folder"
    for name, what in needed.items():
        # The mode is asked too: root may write anything, but the person still said not to.
        if os.path.exists(name) and not (
            os.access(name, os.W_OK) and os.stat(name).st_mode & 0o222
        ):
            linked = f"links to {paths.tilde(target)}, which " if os.path.islink(path) else ""
            remedy = _SANDBOX if _is_ours_to_write(os.stat(name)) else remedy
            return SlotlineError(f"{paths.tilde(path)} {linked}{what}.", remedy)
    return None


def _is_ours_to_write(status: os.stat_result) -> bool:
    return (
        sys.platform != "win32" and status.st_uid == os.geteuid() and bool(status.st_mode & 0o200)
    )


def replace(path: str, before: bytes | None, after: bytes | None) -> None:
    """Turn `before` into `after` durably, through symlinks, or not at all. None is no file."""
    try:
        if before is not None and after is not None and disk.is_shared(os.path.realpath(path)):
            _overwrite(path, before, after)
        else:
            _swap(path, before, after)
    except OSError as cause:
        what = f"{paths.tilde(path)} cannot be written, and is unchanged"
        raise SlotlineError(*explain(what, cause)) from cause


def _expect(path: str, before: bytes | None) -> None:
    """Asked as late as can be: a harness takes no lock, and may have saved while we wrote."""
    if read(path) != before:
        raise ChangedError(f"{paths.tilde(path)} has changed in the meantime. Try again.")


def _swap(path: str, before: bytes | None, after: bytes | None) -> None:
    """Put a new file in the old one's place, which is atomic."""
    target = os.path.realpath(path)
    temporary = _temporary(target)

    def put_in_place() -> None:
        _expect(path, before)
        if after is None:
            os.unlink(target)
        else:
            os.replace(temporary, target)

    try:
        cache.remove(temporary)
        if after is not None:
            with open(cache.create(temporary, os.O_WRONLY | os.O_EXCL), "wb") as file:
                file.write(after)
                file.flush()
                if os.path.exists(target):
                    disk.copy_ownership(target, file.fileno())
                os.fsync(file.fileno())
        disk.patiently(target, put_in_place)
    finally:
        cache.remove(temporary)
    with suppress(OSError):  # Some file systems cannot, and the change is made.
        disk.sync_folder(os.path.dirname(target))


def _overwrite(path: str, before: bytes, after: bytes) -> None:
    """Write into the file itself. That is not atomic, so a journal has both texts meanwhile."""
    journal = _journal_of(target := os.path.realpath(path))
    with locked():
        _swap(journal, None, json.dumps([target, len(before)]).encode() + b"\n" + before + after)
        try:
            _expect(path, before)
        except SlotlineError:
            cache.remove(journal)
            raise
        try:
            disk.overwrite(target, after)
        except OSError:
            disk.overwrite(target, before)  # If this fails too, the journal stays.
            cache.remove(journal)
            raise
        cache.remove(journal)


def _journal_of(target: str) -> str:
    return f"{paths.folder('state')}/{paths.digest(target)}{_JOURNAL}"


def _read_journal(journal: str) -> tuple[str, bytes, bytes] | None:
    """The file that was being overwritten, and its text before and after."""
    head, _, texts = (cache.read_bytes(journal, 3 * MOST_BYTES) or b"").partition(b"\n")
    with suppress(ValueError, TypeError):
        target, size = json.loads(head)
        return str(target), texts[:size], texts[size:]
    return None


def _before_tear(journal: str, found: bytes) -> bytes | None:
    """The text before the journal's write, if `found` is what a part of that write would leave."""
    if not (entry := _read_journal(journal)):
        return None
    _, before, after = entry
    pairs = zip(found, after.ljust(len(before)), strict=False)
    written = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    return before if found != after and found[written:] == before[written:] else None


def _mend(journal: str) -> None:
    """Undo a write that was cut short. If that fails, the next holder of the lock tries again."""
    if not (entry := _read_journal(journal)):
        return
    target, before, after = entry
    found = cache.read_bytes(target) or b""
    with suppress(OSError):
        if found in (before, after):
            os.unlink(journal)
        elif _before_tear(journal, found) is not None:
            disk.overwrite(target, before)
            os.unlink(journal)
        else:  # Someone has saved the file since. Their text stays, and so does the earlier one.
            os.replace(journal, f"{journal}-{time.time_ns()}")


def _mend_torn_files() -> None:
    with suppress(OSError):
        for name in os.listdir(folder := paths.folder("state")):
            if name.endswith(_JOURNAL):
                _mend(f"{folder}/{name}")


def await_closed(path: str) -> None:
    """Raises SlotlineError if another program keeps the file from being replaced, as on Windows."""
    try:
        disk.await_closed(path)
    except OSError as cause:
        what = f"Nothing was changed, since {paths.tilde(path)} cannot be written"
        raise SlotlineError(*explain(what, cause)) from cause


def _temporary(target: str) -> str:
    # One fixed name, safe under the lock, so that what a killed writer left can be found.
    folder, name = os.path.split(target)
    return os.path.join(folder, f".{name}{_TEMPORARY}")


def remove_temporary(path: str) -> None:
    """Remove what a writer of `path` left when it was killed. The lock must be held."""
    cache.remove(_temporary(os.path.realpath(path)))


def remove_temporaries_in(folder: str) -> None:
    with suppress(OSError):
        if left := [name for name in os.listdir(folder) if name.endswith(_TEMPORARY)]:
            with locked():
                for name in left:
                    cache.remove(os.path.join(folder, name))


_threads = threading.RLock()
_held = False


@contextmanager
def locked() -> Iterator[None]:
    """Let one slotline thread of one process write at a time. It can be nested."""
    global _held
    with _threads:
        if _held:
            yield
            return
        descriptor = _take_lock(f"{paths.folder('state')}/lock")
        _held = True
        try:
            _mend_torn_files()
            yield
        finally:
            _held = False
            os.close(descriptor)


def _take_lock(path: str) -> int:
    try:
        descriptor = cache.create(path, os.O_RDWR)
    except OSError as cause:
        what = (
            f"Nothing was changed, since {paths.tilde(path)}, beside the stash, cannot be written"
        )
        raise SlotlineError(*explain(what, cause)) from cause
    if not disk.lock_within(descriptor, LOCK_PATIENCE_S):
        os.close(descriptor)
        raise SlotlineError(f"Another slotline holds {paths.tilde(path)}. Try again.")
    return descriptor
