"""Compiling the render path for `bundle`, less its docs, its types and other platforms' code."""

from __future__ import annotations

import ast
import marshal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slotline import bundle, cache

# What a render may load when its caches are warm. Anything else is imported as usual.
RENDER_PATH = (
    "cache.py",
    "quickjson.py",
    "components/*.py",
    "harnesses/**/*.py",
    "jobs/*.py",
    "lines/__init__.py",
    "lines/styles.py",
    "render/*.py",
    "session/*.py",
    "stash/*.py",
    "system/*.py",
    "text/*.py",
)
_NOT_WARM = ("session/connector_usage.py", "harnesses/unsupported.py", "stash/record.py")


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


def _compiled() -> Iterator[tuple[str, str, Any, bytes]]:
    """Each module's name, its file within the package, that file's stamp, and its code."""
    package = Path(__file__).parent
    for source in (source for pattern in RENDER_PATH for source in package.glob(pattern)):
        file = source.relative_to(package).as_posix()
        if file not in _NOT_WARM:
            status = source.stat()  # Before it is read, so that no edit goes unseen.
            tree = _Trimmer().visit(ast.parse(source.read_bytes()))
            code = compile(tree, str(source), "exec", dont_inherit=True, optimize=2)
            name = f"slotline/{file}".removesuffix(".py").removesuffix("/__init__")
            yield (
                name.replace("/", "."),
                file,
                (status.st_mtime_ns, status.st_size),
                marshal.dumps(code),
            )


def write_bundle() -> None:
    index, offset, codes = {}, bundle.INDEX_BYTES, []
    for name, file, stamp, code in _compiled():
        index[name] = file, stamp, offset, len(code)
        offset += len(code)
        codes.append(code)
    head = marshal.dumps(index).ljust(bundle.INDEX_BYTES)
    assert len(head) == bundle.INDEX_BYTES, "the render path has outgrown its index"
    cache.write_bytes(bundle.FILE, b"".join([head, *codes]))


if __name__ == "__main__":
    write_bundle()
