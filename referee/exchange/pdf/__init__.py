"""Adventures that are published as PDFs."""
