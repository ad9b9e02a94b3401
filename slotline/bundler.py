"""Compiling the render path for `bundle`, less its docs, its types and other platforms' code."""

from __future__ import annotations

import ast
import marshal
import re
import sys
from collections.abc import Iterator
from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from slotline import bundle
from slotline.system import cache

# A module is bundled if its top-level imports are all among these, which cost next to nothing.
# That leaves out whatever needs `typing`, and so whatever needs its annotations at run time.
_CHEAP = {"__future__", "os", "slotline", "unicodedata", *sys.builtin_module_names}
_PACKAGE = Path(__file__).parent
_NEVER_RENDERS = ("app", "backends", "bridges", "cli", "formats", "screens", "sdk")
_LIBRARIES = ("_json", "select")
_LOADED_BY_PYTHON = ("slotline", "slotline.bundle")
_DEFAULT_BAR = ("model", "folder", "git", "context", "cost")
# Modules that are wanted together are read as one, in which each name and constant stands once.
_PACKS = (
    ("render.main", "harnesses.base", "harnesses.known"),
    ("vcs.git.repository",),
    ("render.segments", *(f"components.{name}" for name in _DEFAULT_BAR)),
    ("render.compose", "components.options"),
    ("vcs.git.commands",),
    ("jobs.job", "jobs.query_run"),
    ("usage",),  # Alone, or a bar that shows quotas would load the next pack too.
    ("usage.frame", "usage.spending"),
    ("transcript", "transcript.seen", "transcript.targets"),
    ("transcript.activity",),  # Alone, since a reader of other sessions needs no more.
    ("components.activity", "transcript.subagents"),
    ("components.limits", "usage.quotas", "session.limits"),
)


def is_record(node: ast.ClassDef) -> bool:
    """Whether the class is an `__init__` and no more. A test sees that those are only called."""
    members = node.body[1:] if ast.get_docstring(node) else node.body
    names = [isinstance(one, ast.FunctionDef) and one.name for one in members]
    returns = any(isinstance(one, ast.Return) for one in ast.walk(node))
    return names == ["__init__"] and not (node.bases or node.decorator_list or returns)


class _Trimmer(ast.NodeTransformer):
    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """A record becomes a function that fills one, since a class costs as much as seven."""
        self.generic_visit(node)
        if not (is_record(node) and isinstance(function := node.body[-1], ast.FunctionDef)):
            return node
        function.name, own = node.name, function.args.args.pop(0).arg
        first, last = ast.parse(f"{own} = __record__(); return {own}").body
        function.body = [first, *function.body, last]
        return function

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


class _Module(NamedTuple):
    stamp: tuple[int, ...]
    code: CodeType
    imports: list[str]  # What loading it loads, among names that are no modules.


def _compiled() -> Iterator[tuple[str, _Module]]:
    for source in _PACKAGE.rglob("*.py"):
        file = source.relative_to(_PACKAGE).as_posix()
        if file.partition("/")[0] in _NEVER_RENDERS:  # Every render reads the whole index.
            continue
        stamp = bundle.stamp(str(source))  # Before it is read, so that no edit goes unseen.
        text = source.read_text("utf-8")
        if _CHEAP.issuperset(re.findall(r"^(?:from|import) (\w+)", text, re.MULTILINE)):
            tree = _Trimmer().visit(ast.parse(text))
            _drop_unused_imports(tree)
            if source.stem == "__init__":
                tree.body[:0] = ast.parse(f"__path__ = [{str(source.parent)!r}]").body
            code = compile(tree, str(source), "exec", dont_inherit=True, optimize=2)
            name = f"slotline/{file}".removesuffix(".py").removesuffix("/__init__")
            name = name.replace("/", ".")
            imports = [name.rpartition(".")[0]]
            for node in tree.body:
                if isinstance(node, ast.ImportFrom):
                    imports += [str(node.module), *(f"{node.module}.{a.name}" for a in node.names)]
            yield name, _Module(stamp, code, imports)


def _packs(modules: dict[str, _Module]) -> Iterator[dict[str, _Module]]:
    """Each of `_PACKS` with what it imports, and then every other module alone."""
    left = {name: module for name, module in modules.items() if name not in _LOADED_BY_PYTHON}
    for roots in _PACKS:
        pack, wanted = {}, [f"slotline.{root}" for root in roots]
        while wanted:
            if module := left.pop(name := wanted.pop(), None):
                pack[name] = module
                wanted += module.imports
        yield pack
    yield from ({name: module} for name, module in left.items())


def _smaller(code: CodeType, constants: dict[str, Any]) -> CodeType:
    """`code`, with each constant that is equal to an earlier one replaced by that one.

    What only a debugger would read goes: qualified names, the names of locals, and line numbers.
    """
    shared = [
        _smaller(one, constants)
        if isinstance(one, CodeType)
        else constants.setdefault(repr(one), one)
        for one in code.co_consts
    ]
    # Arguments and the locals of closures are looked up by name.
    arguments = code.co_argcount + code.co_kwonlyargcount
    named = {*code.co_varnames[:arguments], *code.co_cellvars}
    return code.replace(
        co_consts=tuple(shared),
        co_qualname=code.co_name,
        co_varnames=tuple(name if name in named else "_" for name in code.co_varnames),
        co_linetable=b"",
    )


def _marshalled(pack: dict[str, _Module], with_stamps: bool) -> bytes:
    constants: dict[str, Any] = {}
    entries = {
        name: (one.code.co_filename, with_stamps and one.stamp, _smaller(one.code, constants))
        for name, one in pack.items()
    }
    # marshal marks whatever else refers to, which is slower to load. Nothing refers to a copy.
    return marshal.dumps(marshal.loads(marshal.dumps(entries)))


def _libraries() -> Iterator[tuple[str, str]]:
    for name in _LIBRARIES:
        spec = find_spec(name)
        if spec and isinstance(spec.loader, ExtensionFileLoader):  # Some Pythons have it built in.
            yield name, spec.loader.path


def write_bundle() -> None:
    index: dict[str, tuple[int, int, bytes]] = {}
    packs = bytearray()
    # An install is replaced whole, so its folder's stamp stands for those of all its files.
    is_install = _PACKAGE.resolve().parent.name.endswith("-packages")
    install = bundle.stamp(str(_PACKAGE)) if is_install else None
    modules = dict(_compiled())
    if any(bundle.stamp(one.code.co_filename) != one.stamp for one in modules.values()):
        return  # It is being replaced now. The next render asks again.
    for pack in _packs(modules):
        data = _marshalled(pack, with_stamps=not is_install)
        index |= dict.fromkeys(pack, (len(packs), len(data), bundle.checksum(data)))
        packs += data
    head = marshal.dumps((install, index, dict(_libraries())))
    data = bundle.header_of(head) + head + packs
    # A second try goes to the spare cache. If that is full too, an empty file still fits.
    if not any(cache.write_bytes(cache.path(bundle.NAME), data) for _ in range(2)):
        cache.write_bytes(cache.path(f"{bundle.NAME}.failed"), b"")


if __name__ == "__main__":
    write_bundle()
