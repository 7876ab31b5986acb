"""The tools and pages with which maps are made."""
