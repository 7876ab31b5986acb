"""The order and the turn, and an attack as it is known before the roll."""
