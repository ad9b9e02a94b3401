"""The app's own two looks. They have nothing to do with the themes of the bar."""

from textual.theme import Theme

DARK = Theme(
    name="slotline-dark",
    primary="#7aa9f7",
    accent="#e5a46e",
    success="#8fce7f",
    warning="#ecc06c",
    error="#f7768e",
    foreground="#dde1e8",
    background="#1d2027",
    surface="#262a33",
    panel="#343a47",
    variables={"quiet": "#939cad", "rule": "#434b5b", "cursor-ground": "#2f3c56"},
)
LIGHT = Theme(
    name="slotline-light",
    primary="#1f5fbf",
    accent="#a8500f",
    success="#1a7f37",
    warning="#8a5c00",
    error="#cf222e",
    foreground="#24292f",
    background="#f7f8fa",
    surface="#eaedf2",
    panel="#dde2ea",
    dark=False,
    variables={"quiet": "#5f6977", "rule": "#b9c1cd", "cursor-ground": "#d2e1f9"},
)
