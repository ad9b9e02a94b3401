"""A harness's settings file, opened in the editor for its format."""

from slotline.formats.document import Document
from slotline.formats.jsonc import JsonDocument
from slotline.system import files


def parse_settings(data: bytes | None, path: str) -> Document:
    """Raises SlotlineError unless it parses. No file is an empty one."""
    bom, text = files.decode(data or b"", path)
    document: Document
    if path.endswith(".toml"):
        from slotline.formats.toml.document import TomlDocument  # Most people have none.

        document = TomlDocument(text, path, bom)
    else:
        document = JsonDocument(text, path, bom)
    _ = document.value
    return document


def read_settings(path: str) -> Document:
    return parse_settings(files.read(path), path)
