"""Data that ships with Referee: catalogues, examples, languages and themes."""
