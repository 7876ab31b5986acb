"""The typed commands of Dungeonslayers."""
