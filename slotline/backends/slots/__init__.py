"""Slots: who holds them, taking them, and giving them back."""
