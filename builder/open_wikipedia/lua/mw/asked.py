"""What the parts of the host have in common."""

from open_wikipedia.lua.protocol import Context
from open_wikipedia.wikis.site import Site


class Asked:
    """Each `ask_` method answers the question of that name. Lua keeps the answers that do not use `context`."""

    context: Context  # that of the call which is running

    def __init__(self, site: Site) -> None:
        self._site = site
