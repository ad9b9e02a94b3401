"""Lossless editors: each changes one span of a text and leaves every other byte."""
