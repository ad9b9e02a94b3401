"""A model's name, without what a provider, gateway or plan has wrapped around it."""

# Bedrock writes a region and a maker before the model, with dots between.
# fmt: off
_ROUTES = (
    "global", "us", "us-gov", "eu", "apac", "ap", "au", "ca", "jp", "ai21", "amazon", "anthropic",
    "cohere", "deepseek", "google", "meta", "minimax", "mistral", "moonshot", "moonshotai",
    "nvidia", "openai", "qwen", "writer", "xai", "zai",
)
# fmt: on
# What gateways write before a colon, and after one. Any other tag, as in `qwen3:32b`, is the model.
_GATEWAYS = (*_ROUTES, "custom", "hf", "ollama", "openrouter", "bedrock", "vertex", "azure")
_VARIANTS = ("free", "beta", "nitro", "floor", "online", "exacto", "extended", "latest", "cloud")
_ACCOUNT_DIGITS = 12


def unwrapped(name: str) -> str:
    """The model in `name`, or "" if it names only a route to one."""
    name = name.strip()
    if name.startswith("[") and name.partition("]")[2].strip():  # A plan's label.
        name = name.partition("]")[2].strip()
    name, bracket, remark = name.partition(" (")
    if name.endswith("]") and "[" in name[1:]:  # The window's size, as in `[1m]`.
        name = name.rpartition("[")[0].rstrip()
    if "arn:aws" in name and not _names_a_model(name):
        return ""
    if " " not in name:
        name = _from_id(name.rstrip("/").rpartition("/")[2].rpartition(",")[2])
    elif " " not in (route := name.partition("/")[0]) or route.endswith(" "):
        name = name.rpartition("/")[2].strip()
    remark = "" if "arn:aws" in remark else bracket + remark
    return _without_accounts(name + remark)


def _names_a_model(arn: str) -> bool:
    """An application's profile, or a provisioned model, has only an id of its own."""
    return ":foundation-model/" in arn or ":inference-profile/" in arn


def _from_id(name: str) -> str:
    gateway, _, rest = name.partition(":")
    if gateway == "ft" and rest:  # A fine-tuned model, followed by its owner.
        name = rest.partition(":")[0]
    elif rest and gateway.lower() in _GATEWAYS and not rest[0].isdigit():
        name = rest
    start, _, tag = name.rpartition(":")
    if start and tag in _VARIANTS:
        name = start
    route = ""
    while (parts := name.partition("."))[0] in _ROUTES and parts[2][:1].isalpha():
        route, name = parts[0], parts[2]
    if route:
        name = name.partition(":")[0]  # Bedrock's revision, as in `-v1:0`.
        start, _, revision = name.rpartition("-v")
        name = start if start and revision.isdigit() else name
        # `deepseek.r1` would say little without its maker.
        name = f"{route}-{name}" if name[1:2].isdigit() else name
    name = name.partition("@")[0] or name  # Vertex's snapshot.
    return _claude(name) or name


def _claude(name: str) -> str | None:
    """`claude-sonnet-4-5-20250929` and `claude-4.5-sonnet`, as Claude Code writes them."""
    _, found, rest = name.lower().partition("claude-")
    parts = rest.replace(".", "-").split("-")
    numbers = [part for part in parts if part.isdigit() and len(part) < 3]
    words = [part for part in parts if part.isalpha() and part != "latest"]
    if not (found and numbers and words):
        return None
    return " ".join([words[0].capitalize(), ".".join(numbers), *words[1:]])


def _without_accounts(name: str) -> str:
    digits = "".join([character if character.isdigit() else " " for character in name])
    for number in digits.split():
        if len(number) >= _ACCOUNT_DIGITS:
            name = name.replace(number, "…")
    return name
