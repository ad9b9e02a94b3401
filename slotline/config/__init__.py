"""config.toml: the lines, placements, styles and themes in it, and how it is changed."""

# The line of the stashed command. It is here because `model` is too costly for a render to import.
ORIGINAL = "original"
OTHERS = "others/"  # How the names of the components begin that need no session of their own.
