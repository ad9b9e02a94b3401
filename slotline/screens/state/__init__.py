"""What the screens show, and the background work that keeps it current."""
