"""The one exception whose message is meant for the user."""


class OpenWikipediaError(Exception):
    """A failure whose message names its cause. The command line prints it without a traceback."""


class TemplateError(Exception):
    """A parser function cannot give a result. The call shows an error, which `#iferror` can see."""


class OverLimit(Exception):
    """A call has used up the work that it is allowed."""
