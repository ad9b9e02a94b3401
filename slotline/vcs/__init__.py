"""The repository that a session is in: git's, or Jujutsu's."""
