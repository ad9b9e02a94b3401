"""A module per real harness, each saying how it runs offline."""

from tests.e2e.harnesses.claude import CLAUDE
from tests.e2e.harnesses.copilot_cli import COPILOT_CLI
from tests.e2e.harnesses.grok import GROK
from tests.e2e.harnesses.kimi_code import KIMI_CODE
from tests.e2e.harnesses.qwen_code import QWEN_CODE

RECIPES = {recipe.id: recipe for recipe in (CLAUDE, QWEN_CODE, COPILOT_CLI, KIMI_CODE, GROK)}
