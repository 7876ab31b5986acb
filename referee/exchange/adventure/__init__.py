"""Adventures and dice tables, from Markdown, from text copied out of a PDF, and from CSV."""
