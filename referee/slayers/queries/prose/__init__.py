"""What a room's text names: creatures, treasure, tests and tables."""
