"""A module per real harness, each saying how it runs offline."""

from tests.e2e.harnesses.claude import CLAUDE
from tests.e2e.harnesses.codex import CODEX
from tests.e2e.harnesses.copilot_cli import COPILOT_CLI
from tests.e2e.harnesses.grok import GROK
from tests.e2e.harnesses.kilo import KILO
from tests.e2e.harnesses.kimi_code import KIMI_CODE
from tests.e2e.harnesses.opencode import OPENCODE_1, OPENCODE_2
from tests.e2e.harnesses.pi import PI
from tests.e2e.harnesses.qwen_code import QWEN_CODE

_ALL = (CLAUDE, QWEN_CODE, COPILOT_CLI, KIMI_CODE, GROK, CODEX, OPENCODE_1, OPENCODE_2, PI, KILO)
RECIPES = {recipe.id: recipe for recipe in _ALL}
