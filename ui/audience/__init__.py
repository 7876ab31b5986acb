"""The players' window, and the GM's control of it."""
