"""What both games share: state, units, a command at work, the log, fog, scenes and house rules."""
