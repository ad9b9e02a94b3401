"""Running other programs without ever being held up by them. It is on the render path."""

# For how long the answer of a command such as `git status` is used without asking again.
FRESH_S = 1.9
