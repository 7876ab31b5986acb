"""Lists of creatures in spreadsheets."""
