"""How much work a call may take. A step is a tenth of a call in wikitext, or a hundred Lua instructions."""

from collections import Counter
from collections.abc import Hashable

STEPS_A_NODE = 10
# MediaWiki allows a whole page a million nodes and ten seconds of Lua.
STEPS_A_CALL = 20_000_000
SHORT_ALLOWANCE = STEPS_A_CALL // 1000
STEPS_A_PAGE, RESERVE = 4 * STEPS_A_CALL, STEPS_A_CALL // 2
DEEPEST = 100  # as in MediaWiki
LONGEST_RESULT = 2 * 1024 * 1024  # characters; MediaWiki allows as many bytes
RUNS_BEFORE_SHORT_ALLOWANCE = 2


def allowance(spent: int) -> int:
    """For the next call of a page. Once bad calls have used up the page's steps, the others live on its reserve."""
    return STEPS_A_CALL if spent < STEPS_A_PAGE else SHORT_ALLOWANCE if spent < STEPS_A_PAGE + RESERVE else 0


class Runaways:
    """The templates and module functions that have used up whole allowances. From then on they get a short one."""

    def __init__(self) -> None:
        self._runs: Counter[Hashable] = Counter()
        self.known: set[Hashable] = set()

    def blame(self, culprit: Hashable) -> None:
        self._runs[culprit] += 1
        if self._runs[culprit] >= RUNS_BEFORE_SHORT_ALLOWANCE:
            self.known.add(culprit)
