"""The app's screens, a folder each, and what they share. They show state and ask for changes."""
