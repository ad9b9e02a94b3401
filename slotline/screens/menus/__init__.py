"""What the picker can offer: the palette, and the shorter lists and questions."""
