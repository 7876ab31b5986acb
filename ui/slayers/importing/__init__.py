"""Looking over an adventure that has been imported, before play begins."""
