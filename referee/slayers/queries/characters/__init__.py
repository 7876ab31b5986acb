"""What a character has, and may buy, learn or become."""
