"""Text as a terminal shows it: its width, its escapes, and how figures are written."""
