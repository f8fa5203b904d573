"""`#invoke`: modules run on Lua 5.1, in a sandbox with the part of Scribunto's library that makes text."""
