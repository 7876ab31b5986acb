"""Maps from pictures and from other programs."""
