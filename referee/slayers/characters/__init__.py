"""Heroes and creatures: their values, what they own, and how they grow."""
