"""The game as the GM, the players and a script see it."""
