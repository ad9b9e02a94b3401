"""Colours, themes, styles and icons."""
