"""What lies about, what is for sale, and what is locked."""
