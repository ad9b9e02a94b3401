"""Running other programs without ever being held up by them. It is on the render path."""
