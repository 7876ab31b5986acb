"""The window for Wizard of the Dungeon."""
