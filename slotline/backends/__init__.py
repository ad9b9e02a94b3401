"""Slots: who holds them, taking them, giving them back, and explaining them."""
