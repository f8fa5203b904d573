"""A parsed page as text, Markdown and the other columns."""
