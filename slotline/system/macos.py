"""The calls into macOS that the standard library lacks. Only macOS imports this."""

import ctypes
import struct

_BSD_INFO = 3  # PROC_PIDTBSDINFO, which fills a `proc_bsdinfo`.
# Its pbi_status, pbi_ppid, pbi_comm, pbi_pgid, e_tdev, pbi_start_tvsec and pbi_start_tvusec.
_FIELDS = struct.Struct("=4xI8xI28x16s36xI4xi8xQQ")
_STOPPED, _ZOMBIE = 4, 5
_NO_DEVICE = -1


def process_fields(pid: int) -> tuple[int, str, int, int, bool, bool] | None:
    """The fields of a `liveness.Process` after its id. None once it has ended."""
    info = ctypes.create_string_buffer(_FIELDS.size)
    ask = ctypes.CDLL(None).proc_pidinfo
    if ask(pid, _BSD_INFO, ctypes.c_uint64(0), info, _FIELDS.size) != _FIELDS.size:
        return None
    status, parent, name, group, terminal, seconds, microseconds = _FIELDS.unpack(info.raw)
    if status == _ZOMBIE:
        return None
    name = name.partition(b"\0")[0].decode("utf-8", "replace")
    born = seconds * 1_000_000 + microseconds
    return born, name, parent, group, terminal != _NO_DEVICE, status == _STOPPED
