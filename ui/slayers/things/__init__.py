"""Loot, chests, locks and shops in the window."""
