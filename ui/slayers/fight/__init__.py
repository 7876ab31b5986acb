"""The panels and the tool with which a fight is played."""
