"""The app's screens, a file and a stylesheet each. They show state and ask for changes."""
