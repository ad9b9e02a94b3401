"""What a bar is made of: components, lines, placements, styles, themes, and their config."""

# The line of the stashed command. It is here because `names` is too costly for a render to import.
ORIGINAL = "original"
