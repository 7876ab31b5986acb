"""What changes the state. Each command takes a `Play`, and is one undo step."""
