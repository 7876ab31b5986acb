"""Rooms and dice tables: finding them, and what they hold."""
