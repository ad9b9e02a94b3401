"""config.toml: the lines, placements, styles and themes in it, and how it is changed."""

# The line of the stashed command. It is here because `model` is too costly for a render to import.
ORIGINAL = "original"
