"""What a bar is made of: components, lines, placements, styles, themes, and their config."""
