"""The project's own rules: which way imports point, and that the docs are what the code says."""

import ast
import re

import pytest

from docs import generate
from tests.support import ROOT

# A module may import from its own layer and from those before it.
LAYERS = (
    r"slotline(\.(errors|paths|system|cache|quickjson|files|bundler?|jobs|text)\b.*)?",
    r"slotline\.(formats|harnesses|stash|session|components)\b.*",
    r"slotline\.lines\b.*",
    r"slotline\.render\b.*",
    r"slotline\.backends\b.*",
    r"slotline\.sdk\b.*",
    r"slotline\.screens\b.*",
    r"slotline\.(app\b.*|__main__)",
)


def layer(module):
    return next(index for index, pattern in enumerate(LAYERS) if re.fullmatch(pattern, module))


def imports(node):
    """What is imported at run time."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            for alias in child.names:
                path = ROOT.joinpath(*child.module.split("."), alias.name)
                is_module = path.is_dir() or path.with_suffix(".py").exists()
                yield f"{child.module}.{alias.name}" if is_module else child.module
        elif not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield from imports(child)


def test_imports_point_one_way_and_only_the_app_has_textual():
    wrong = []
    for file in (ROOT / "slotline").rglob("*.py"):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for name in imports(ast.parse(file.read_bytes())) if module != "slotline" else ():
            ours, textual = name.startswith("slotline"), name.startswith("textual")
            if (ours and layer(name) > layer(module)) or (textual and layer(module) < 6):
                wrong.append((module, name))
    assert wrong == []


@pytest.mark.parametrize("name", generate.PAGES)
def test_generated_docs_are_current(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == generate.PAGES[name](), (
        "run `make docs`"
    )
