"""Compiling the render path for `bundle`, less its docs, its types and other platforms' code."""

from __future__ import annotations

import ast
import marshal
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slotline import bundle, cache

# A module is bundled if its top-level imports are all among these, which cost next to nothing.
# That leaves out whatever needs `typing`, and so whatever needs its annotations at run time.
_CHEAP = {"__future__", "os", "slotline", "unicodedata", *sys.builtin_module_names}


class _Trimmer(ast.NodeTransformer):
    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module == "__future__" else node

    def visit_If(self, node: ast.If) -> Any:
        self.generic_visit(node)
        known = {"TYPE_CHECKING": False, "sys.platform == 'win32'": sys.platform == "win32"}
        if (test := ast.unparse(node.test)) not in known:
            return node
        return node.body if known[test] else node.orelse

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return ast.copy_location(plain, node)


def _drop_unused_imports(tree: ast.Module) -> None:
    """Those that served only annotations."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in [node for node in tree.body if isinstance(node, ast.ImportFrom)]:
        if used.isdisjoint(alias.asname or alias.name for alias in node.names):
            tree.body.remove(node)


def _compiled() -> Iterator[tuple[str, str, Any, bytes]]:
    """Each module's name, its file within the package, that file's stamp, and its code."""
    package = Path(__file__).parent
    for source in package.rglob("*.py"):
        status = source.stat()  # Before it is read, so that no edit goes unseen.
        text = source.read_text("utf-8")
        if _CHEAP.issuperset(re.findall(r"^(?:from|import) (\w+)", text, re.MULTILINE)):
            tree = _Trimmer().visit(ast.parse(text))
            _drop_unused_imports(tree)
            code = compile(tree, str(source), "exec", dont_inherit=True, optimize=2)
            file = source.relative_to(package).as_posix()
            name = f"slotline/{file}".removesuffix(".py").removesuffix("/__init__")
            stamp = status.st_mtime_ns, status.st_size
            yield name.replace("/", "."), file, stamp, marshal.dumps(code)


def write_bundle() -> None:
    index, offset, codes = {}, bundle.INDEX_BYTES, []
    for name, file, stamp, code in _compiled():
        index[name] = marshal.dumps((file, stamp, offset, len(code), bundle.checksum(code)))
        offset += len(code)
        codes.append(code)
    head = marshal.dumps(index).ljust(bundle.INDEX_BYTES - 8)
    head = bundle.checksum(head) + head
    assert len(head) == bundle.INDEX_BYTES, "the render path has outgrown its index"
    data = b"".join([head, *codes])
    # A second try goes to the spare cache. If that is full too, an empty file still fits.
    if not any(cache.write_bytes(cache.path(bundle.NAME), data) for _ in range(2)):
        cache.write_bytes(cache.path(f"{bundle.NAME}.failed"), b"")


if __name__ == "__main__":
    write_bundle()
