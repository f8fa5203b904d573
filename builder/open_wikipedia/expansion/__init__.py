"""A page's calls into wikitext without calls: braces, parser functions and templates."""
