"""The one exception whose message is meant for the user."""


class OpenWikipediaError(Exception):
    """A failure whose message names its cause. The command line prints it without a traceback."""
