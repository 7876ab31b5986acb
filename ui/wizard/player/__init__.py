"""What the player of the wizard sees around the map in the players' window."""
