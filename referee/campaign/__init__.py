"""The open campaign, the list of games, and reports."""
