"""Effects and time: harm, conditions, summoning, the turn and the clock."""
