"""Wizard of the Dungeon."""
