"""The window for Dungeonslayers."""
