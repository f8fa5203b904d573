"""What is particular to a language or a wiki. The files in data/ come from tools/generate_wikis.py."""
