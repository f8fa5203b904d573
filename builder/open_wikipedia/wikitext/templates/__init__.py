"""Templates, parser functions and variables, expanded as MediaWiki does."""
