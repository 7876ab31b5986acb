"""Guessing from an adventure's prose who is in a room and what lies there. The GM corrects what this gets wrong."""
