"""Rooms, their creatures and treasure, and dice tables."""
