"""Settings values, and every way of writing one down."""

import json

from hypothesis import strategies as st

texts = st.lists(st.sampled_from([*'a é"\\{}[],#=\n', "//", "/*", "*/", "🎉"]), max_size=4).map(
    "".join
)
scalars = st.booleans() | st.integers(-9, 9) | texts
keys = st.sampled_from(["a", "b", "command", "type", "x y", "é.", "//"])
objects = st.dictionaries(
    keys,
    st.recursive(
        scalars | st.none(),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=2),
        max_leaves=4,
    ),
    max_size=3,
)
_flat = st.dictionaries(keys, scalars | st.lists(scalars, max_size=2), max_size=3)
tables = st.dictionaries(keys, scalars | _flat, max_size=3)


@st.composite
def jsonc(draw, value, comments=True):
    eol = draw(st.sampled_from(["\n", "\r\n"]))
    gaps = ["", "", " ", eol, f"{eol}\t"]
    gaps += [f' // "c", }} {eol}', "/* { // */", f"/*{eol}*/ "] if comments else []
    escape = draw(st.booleans())

    def gap():
        return draw(st.sampled_from(gaps))

    def spell(item):
        if isinstance(item, dict):
            members = [f"{spell(key)}{gap()}:{gap()}{spell(inner)}" for key, inner in item.items()]
        elif isinstance(item, list):
            members = [spell(inner) for inner in item]
        else:
            return json.dumps(item, ensure_ascii=escape)
        inside = ",".join(gap() + member + gap() for member in members)
        inside += "," if members and comments and draw(st.booleans()) else ""
        return ("{%s}" if isinstance(item, dict) else "[%s]") % (inside + gap())

    return gap() + spell(value) + gap()


@st.composite
def toml(draw, value):
    eol = draw(st.sampled_from(["\n", "\r\n"]))

    def key(*path):
        bare = (
            part if part.isascii() and part.replace("_", "").isalpha() else f'"{part}"'
            for part in path
        )
        return ".".join(bare)

    def inline(item):
        if isinstance(item, dict):
            return "{" + ", ".join(f"{key(k)} = {inline(v)}" for k, v in item.items()) + "}"
        return json.dumps(item, ensure_ascii=False)

    def assignments(path, item):
        if isinstance(item, dict) and item and draw(st.booleans()):
            return [line for k, v in item.items() for line in assignments((*path, k), v)]
        return [f"{key(*path)} = {inline(item)}"]

    def table(path, items):
        own, below = [f"[{key(*path)}]"] if path else [], []
        for name, item in items.items():
            if isinstance(item, dict) and draw(st.booleans()):
                below += table((*path, name), item)
            else:
                own += assignments((name,), item)
        return own + below

    ends = st.sampled_from([eol, eol, f" # [c] = 1{eol}", eol * 2, f"{eol}# note{eol}"])
    text = "".join(
        draw(st.sampled_from(["", "  "])) + line + draw(ends) for line in table((), value)
    )
    return text.removesuffix(eol) if draw(st.booleans()) else text


_names = st.sampled_from(["a", "b", "c", "# ,]"])
arrays = st.lists(
    _names | st.lists(_names, max_size=2) | st.dictionaries(st.just("k"), _names), max_size=4
)


@st.composite
def toml_array(draw, value):
    eol = draw(st.sampled_from(["\n", "\r\n"]))
    gaps = st.sampled_from(["", "", " ", f"{eol}  ", f" # x, y{eol}", f"{eol}# ]{eol}\t"])

    def spell(item):
        if isinstance(item, dict):
            return "{" + "".join(f"{key} = {spell(one)}" for key, one in item.items()) + "}"
        if not isinstance(item, list):
            return json.dumps(item)
        inside = ",".join(draw(gaps) + spell(one) + draw(gaps) for one in item)
        return f"[{inside}{',' if item and draw(st.booleans()) else ''}{draw(gaps)}]"

    return spell(value)
