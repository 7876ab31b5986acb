"""What everything else stands on: the saved model, errors, messages, limits and shipped tables."""
