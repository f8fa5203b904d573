"""What is particular to a language or a wiki. The data files come from tools/generate_languages.py."""
