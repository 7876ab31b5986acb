"""The pages on which characters are made, found and edited."""
