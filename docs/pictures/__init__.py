"""`make pictures`: the gallery of presets and the README's animation, drawn with a Nerd Font."""
