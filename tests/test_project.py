"""The project's own rules: which way imports point, and that the docs are what the code says."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from docs import generate
from slotline.backends.importers.base import importer_of
from slotline.backends.slots.commands import owners
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A package imports only from itself and from those before it.
ORDER = [
    "system",
    "text",
    "jobs",
    "formats",
    "harnesses",
    "stash",
    "vcs",
    "transcript",
    "usage",
    "session",
    "components",
    "looks",
    "config",
    "render",
    "bridges",
    "backends.slots.slot",
    "backends.slots.finding",
    "backends.slots.commands",
    "backends.slots.files",
    "backends.slots.reading",
    "backends.slots.plans",
    "backends.slots.actions",
    "backends.changes",
    "backends.preview",
    "backends.sessions",
    "backends.doctor",
    "backends.importers",
    "sdk",
    "screens",
    "app",
    "cli",
    "bundle",
    "bundler",
]
ENTRY_POINTS = ["slotline", "slotline.__main__"]
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for file in (ROOT / "slotline").rglob("*.py")
}


def imported_by(file):
    """Every module that the file imports, inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            wanted = (name for name in names if name != "slotline.__version__")
            yield from (name if name in FILES else node.module for name in wanted)


IMPORTS = {module: set(imported_by(file)) for module, file in FILES.items()}


def rank(module):
    if module in ENTRY_POINTS:
        return len(ORDER)
    # `backends` itself, which is empty, counts as its first part.
    name = f"{module}.".removeprefix("slotline.")
    ranks = [
        at for at, one in enumerate(ORDER) if name.startswith(f"{one}.") or one.startswith(name)
    ]
    assert ranks, f"{module} has no place in ORDER"
    return ranks[0]


def test_imports_point_one_way():
    pairs = [(module, name) for module in FILES for name in IMPORTS[module] & FILES.keys()]
    assert [(module, name) for module, name in pairs if rank(name) > rank(module)] == []


def test_no_files_import_each_other():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= FILES.keys()


@pytest.mark.parametrize(
    ("library", "packages"), [("textual", {"screens", "app"}), ("tomlkit", {"formats"})]
)
def test_a_library_stays_in_its_packages(library, packages):
    users = [one for one in FILES if any(name.split(".")[0] == library for name in IMPORTS[one])]
    assert {module.split(".")[1] for module in users} == packages


@pytest.mark.parametrize("tool", owners.importable_tools())
def test_only_its_importer_names_a_tool(tool):
    folder = ROOT / "slotline/backends/importers" / tool.replace("-", "_")
    naming = [file for file in FILES.values() if tool in file.read_text(encoding="utf-8")]
    # `owners` may, since a tool that has no program is recognised by a pattern of its own.
    assert {file.parent for file in naming if file != FILES[owners.__name__]} == {folder}
    assert importer_of(tool).tool == tool


@pytest.mark.parametrize("name", generate.PAGES)
def test_generated_docs_are_current(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == generate.PAGES[name](), (
        "run `make docs`"
    )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_in_the_docs_leads_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
