"""The rooms and tables of an adventure in the window."""
