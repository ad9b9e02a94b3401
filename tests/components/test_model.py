"""A model's name keeps the model and loses the wrapping."""

import pytest

from tests.drawing import item, preview, value
from tests.support import payload

ARN = "arn:aws:bedrock:us-east-1:123456789012"
WRAPPED = {
    "global.anthropic.claude-sonnet-4-5-20250929-v1:0[1m]": "Sonnet 4.5",
    "anthropic.claude-3-5-haiku-20241022-v1:0": "Haiku 3.5",
    "bedrock/us.anthropic.claude-opus-4-6-v1": "Opus 4.6",
    f"{ARN}:inference-profile/eu.anthropic.claude-opus-4-20250514-v1:0": "Opus 4",
    f"{ARN}:application-inference-profile/a1b2c3": "custom model",
    ARN: "custom model",
    f"Opus 5.6 ({ARN}:application-inference-profile/a1b2c3)": "Opus 5.6",
    "projects/123456789012/locations/global/publishers/anthropic/models/claude-opus-4-1@20250805": "Opus 4.1",
    "openrouter,anthropic/claude-3.7-sonnet:beta": "Sonnet 3.7",
    "databricks-claude-sonnet-4": "Sonnet 4",
    "claude-sonnet-4.5 (high)": "Sonnet 4.5 (high)",
    "[Coding Plan for Global/Intl] qwen3-coder-plus": "qwen3-coder-plus",
    "accounts/fireworks/models/kimi-k2": "kimi-k2",
    "deepseek/deepseek-r1:free": "deepseek-r1",
    "us.deepseek.r1-v1:0": "deepseek-r1",
    "us.amazon.nova-pro-v1:0": "nova-pro",
    "custom:glm-4.6": "glm-4.6",
    "ft:gpt-4o:acme::a1b2c3": "gpt-4o",
    "Gateway / Kimi K2": "Kimi K2",
    "glm-5[1m]": "glm-5",
}
PLAIN = (
    *("Opus 5.6", "Opus 4.6 (1M context)", "Claude Sonnet 4.5", "Gemini 4 Argon (High)", "Auto"),
    *(
        "gpt-5.1-codex",
        "qwen3:32b",
        "mistral:7b",
        "deepseek-v3",
        "Kimi K2 (fast/cheap)",
        "通义千问",
    ),
)


@pytest.mark.parametrize("name", [*WRAPPED, *PLAIN])
def test_the_name_and_its_short_form(name):
    found = item("model", payload(model={"id": name, "display_name": name}))
    assert found.text == WRAPPED.get(name, name)
    assert found.short == found.text.partition(" (")[0]


@pytest.mark.parametrize("harness", ["claude", "kimi-code", "qwen-code"])
@pytest.mark.parametrize(
    "model",
    [
        "claude-opus-5-6",
        {"id": "claude-opus-5-6"},
        {"name": "Opus 5.6"},
        {"id": "claude-opus-5-6", "display_name": ""},
    ],
)
def test_in_any_shape(harness, model):
    assert value("model", {"model": model}, harness=harness) == "Opus 5.6"


def test_the_id_stands_in_for_a_name_that_is_only_a_route():
    model = {"id": "claude-opus-5-6", "display_name": f"{ARN}:provisioned-model/a1"}
    assert value("model", {"model": model}) == "Opus 5.6"


@pytest.mark.parametrize("key", ["claude-opus-5-6[1m]", "claude-opus-5-6", "Opus 5.6"])
def test_an_alias_is_found_by_id_or_by_name(key):
    session = {"model": {"id": "claude-opus-5-6[1m]", "display_name": "Opus 5.6 (1M context)"}}
    assert value("model", session, f'aliases = {{ other = "No", "{key}" = "Big" }}') == "Big"


def test_a_mistake_in_the_aliases_is_named():
    assert preview('components.model.aliases = { a = 1, gpt-5.1 = "x" }').config.causes == [
        "components.model.aliases.a: must be text.",
        "components.model.aliases.gpt-5: must be text; a key with a dot in it needs quotes.",
    ]
