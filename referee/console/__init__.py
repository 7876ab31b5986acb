"""The typed commands and the command line."""
