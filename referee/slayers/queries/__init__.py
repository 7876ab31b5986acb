"""What follows from the state. Nothing here changes it or rolls a die."""
