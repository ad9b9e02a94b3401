"""Everything that a command or a screen can ask for: slots, previews, doctor and imports."""
