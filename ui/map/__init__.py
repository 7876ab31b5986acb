"""Drawing a map, and the tools that work on it."""
