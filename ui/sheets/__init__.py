"""Pages that open in the right-hand panel, so that no dialog covers the map."""
