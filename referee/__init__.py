"""The rules, the campaign file and the typed commands. Nothing in this package imports Qt."""
