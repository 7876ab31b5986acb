"""The players' phones: the server, and the pages that it makes from the same views that the window draws."""
