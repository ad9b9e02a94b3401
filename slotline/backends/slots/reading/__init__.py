"""Reading slots: their state on disk, their status, and what is wrong with them."""
