"""Making and growing characters, and their belongings."""
