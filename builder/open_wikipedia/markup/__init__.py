"""Wikitext without calls into a Document."""
