"""The options that an item's own settings give its component. `use` among them changes that."""

from typing import Any

from slotline.backends.importers.ccstatusline.item import Item

Options = dict[str, Any]

_GAUGES: dict[str, Options] = {
    "progress": {"bar": 32, "gauge": "[█░]"},
    "progress-short": {"bar": 16, "gauge": "[█░]"},
    "slider": {"bar": 10, "gauge": "▓░"},
    "slider-only": {"bar": 10, "gauge": "▓░", "figure": False},
}


def _gauge(item: Item, *, only_sliders: bool = False) -> Options:
    display = item.metadata.get("display", "")
    return {} if only_sliders and "slider" not in display else _GAUGES.get(display, {})


def _zero(item: Item) -> Options:
    return {"zero": not item.hides("zero")}


# Context and quota


def _context(item: Item, name: str) -> Options:
    left = item.flag("inverse")
    return {"label": f"{name} {'Left' if left else 'Used'}:", "remaining": left}


def context_percentage(item: Item) -> Options:
    gauge = {**_gauge(item, only_sliders=True)}
    if gauge:
        gauge |= {"use": "context/bar", "width": gauge.pop("bar")}
    return _context(item, "Ctx") | gauge


def context_usable(item: Item) -> Options:
    item.differs("is of the harness's own limit, where that is lower than the model's window")
    plain = {"share": 80, "counts": False, "bar": 0}
    return _context(item, "Ctx(u)") | plain | _gauge(item, only_sliders=True)


def context_bar(item: Item) -> Options:
    return (_gauge(item) or _GAUGES["progress-short"]) | {"decimals": item.decimals("percent", 0)}


def quota(item: Item) -> Options:
    return _gauge(item) | {"remaining": item.flag("invert"), "cursor": item.flag("cursor")}


def timer(item: Item) -> Options:
    weekly = item.kind.startswith("weekly")
    window = "limits/weekly" if weekly else "limits/five-hour"
    if gauge := _gauge(item):
        label = {"block-timer": "Block", "reset-timer": "Reset"}.get(item.kind, "Weekly Reset")
        figure = {"remaining": item.flag("invert"), "decimals": item.decimals("percent", 1)}
        return {"use": f"{window}-passed", "label": label} | gauge | figure
    if item.kind == "block-timer" or not item.flag("absolute"):
        return {}
    zone, compact = item.metadata.get("timezone") or "UTC", item.flag("compact")
    item.differs(f"is in this machine's time zone, not {zone}", when=zone not in ("UTC", "local"))
    has_locale = zone != "UTC" and item.metadata.get("locale")
    item.differs("is written the same in every locale", when=has_locale)
    day = "%a" if weekly and item.flag("weekday") else "%m-%d" if compact else "%Y-%m-%d"
    time = "%I:%M %p" if item.flag("hour12") else "%H:%M"
    end = ("Z" if compact else " UTC") if zone == "UTC" else "" if compact else " %Z"
    return {"use": f"{window}-reset-at", "format": f"{day} {time}{end}", "utc": zone == "UTC"}


# Session


def cost(item: Item) -> Options:
    return {"show_above": 0.005} if item.hides("zero") else {}


def clock(item: Item) -> Options:
    item.differs("is shown in the first minute too", when=item.hides("zero"))
    return {}


def version(item: Item) -> Options:
    return {"mark": ""} if item.is_raw else {}


def output_style(item: Item) -> Options:
    return {"always": not item.hides("default-value")}


def vim(item: Item) -> Options:
    form, icon = item.metadata.get("format"), "\ue62b" if item.flag("nerdFont") else "v"
    item.differs("shows the mode's letter beside its icon", when=form == "icon")
    prefixes = {"word": "", "letter": "", "icon": f"{icon} ", "icon-letter": f"{icon} "}
    return {"letter": form != "word", "prefix": prefixes.get(form or "", f"{icon}-")}


def compactions(item: Item) -> Options:
    metric = item.metadata.get("metric", "count")
    item.differs(f"counts all compactions, not {metric}", when=metric != "count")
    item.differs("leaves out what triggered them", when=item.flag("showTriggers"))
    item.differs("leaves out the tokens reclaimed", when=item.flag("showReclaimed"))
    prefixes = {"text-and-number": "Compactions: ", "number": ""}
    icon = "\uf021 " if item.flag("nerdFont") else "↻ "
    prefix = prefixes.get(item.metadata.get("format", ""), icon) if metric == "count" else ""
    return {"prefix": prefix, "unit": ""} | _zero(item)


def speed(item: Item) -> Options:
    item.differs(COUNTS_ONCE)
    item.differs("is of the whole session", when=item.number("windowSeconds"))
    of = {"input-speed": "fresh", "total-speed": "fresh+out"}.get(item.kind, "out")
    return {"of": of, "unit": "t/s"}


def cache(item: Item) -> Options:
    session = item.flag("cacheScopeSession")
    item.differs(COUNTS_ONCE, when=session)
    of = {"of": "cache"} if item.kind == "cache-hit-rate" else {}
    return of | {"over": "session" if session else "reply"}


def skills(item: Item) -> Options:
    mode = item.metadata.get("mode")
    item.differs("counts each skill once, however often it is used", when=mode == "count")
    if mode not in ("count", "list"):
        return {"label": "Skill:", "most": 1}
    return {"count": mode == "count", "most": item.number("listLimit")}


COUNTS_ONCE = "counts each reply once, and those of subagents too"

# Git


def branch(item: Item) -> Options:
    linked = item.metadata.get("linkToRepo", item.metadata.get("linkToGitHub")) == "true"
    item.differs("is not a link", when=linked)
    return {"label": item.character("⎇")}


def root(item: Item) -> Options:
    item.differs("is not a link", when=item.metadata.get("linkToIDE") or item.flag("linkToCursor"))
    return {}


def worktree(item: Item) -> Options:
    return {"label": item.character("𖠰"), "main": "main"}


def worktree_mode(item: Item) -> Options:
    return {"mark": "true", "main": "false"} if item.is_raw else {"mark": item.character("⎇")}


def changes(item: Item) -> Options:
    added, removed = item.symbols(Insertions="+", Deletions="-")
    if item.kind != "git-changes":
        return {"mark": added if item.kind == "git-insertions" else removed} | _zero(item)
    around = {"prefix": "(", "between": ",", "suffix": ")"}
    return {"added": added, "removed": removed} | around | _zero(item)


def files(item: Item) -> Options:
    prefixes = {"git-staged-files": "S:", "git-unstaged-files": "M:", "git-untracked-files": "?:"}
    clean = item.metadata.get("zeroDisplay") == "clean" and not (item.is_raw or item.hides("zero"))
    item.differs("shows 0, not a mark, when there are none", when=clean)
    prefix = "" if item.is_raw else prefixes.get(item.kind) or item.character("⚠")
    return {"prefix": prefix, "words": False} | _zero(item)


def marks(item: Item) -> Options:
    usual = {"conflicts": "!", "staged": "+", "unstaged": "*", "untracked": "?"}
    if (only := item.kind.removeprefix("git-")) in usual:
        mark = "true" if item.is_raw else item.character(usual[only])
        return dict.fromkeys(usual, "") | {only: mark}
    glyphs = item.symbols(**{kind.title(): mark for kind, mark in usual.items()})
    return dict(zip(usual, glyphs, strict=True))


def clean_status(item: Item) -> Options:
    clean, dirty = ("clean", "dirty") if item.is_raw else item.symbols(Clean="✓", Dirty="✗")
    return {"mark": dirty, "clean": clean}


def ahead_behind(item: Item) -> Options:
    item.differs("is left out when both are 0", when=not item.hides("zero", by_default=True))
    if item.is_raw:
        return {"ahead": "", "behind": "", "between": ",", "both": True}
    ahead, behind = item.symbols(Ahead="↑", Behind="↓")
    return {"ahead": ahead, "behind": behind, "between": ""}


def remote(item: Item) -> Options:
    owner_only = item.kind == "git-origin-owner-repo" and item.flag("ownerOnlyWhenFork")
    item.differs("shows the repository's name in a fork too", when=owner_only)
    _, name, part = item.kind.split("-", 2)
    item.differs("is left out where no remote has that name", when=name == "upstream")
    return {"remote": name, "part": {"repo": "name", "owner-repo": "owner/name"}.get(part, part)}


def fork(item: Item) -> Options:
    return {"mark": "true", "otherwise": "" if item.hides("not-fork") else "false"}


def review(item: Item) -> Options:
    item.differs("has no title", when=not item.hides("title"))
    return {"review": not item.hides("status")}


def jj_symbol(item: Item) -> Options:
    return {"label": item.character("🔖" if item.kind == "jj-bookmarks" else "\uf1fa")}


# The person's own


def folder(item: Item) -> Options:
    icon = {"icon": symbol} if (symbol := item.character("")) else {}
    if item.flag("fishStyle"):
        return icon | {"depth": 0, "initials": True}
    depth = item.number("segments")
    return icon | {
        "depth": depth,
        "ellipsis": "..." * bool(depth),
        "tilde": item.flag("abbreviateHome"),
    }


def text(item: Item) -> Options:
    """A component's text is trimmed, so the space around it is its prefix and suffix."""
    given = item.fields.get("customText" if item.kind == "custom-text" else "customSymbol", "")
    if given.isspace():
        given = "\u2800" + given[1:]  # A blank that is not trimmed.
    prefix, words, suffix = given.partition(given.strip()) if given else ("", "", "")
    return {"text": words, "prefix": prefix, "suffix": suffix}


def link(item: Item) -> Options:
    url, words = (item.metadata.get(key, "").strip() for key in ("url", "text"))
    return {"url": url, "text": words or url}


def command(item: Item) -> Options:
    return {
        "command": item.fields.get("commandPath", ""),
        "every": max(item.settings.get("customCommandCacheTtlSeconds", 0), 0),
        "keep_colors": bool(item.fields.get("preserveColors")),
    }
