"""Dice: where faces come from, the notation, the d20 test, the d100 trap break and their odds."""
