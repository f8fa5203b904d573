"""The `mw` libraries: Lua files, and what they ask of Python."""
