"""Tell a template's notice from the article's text. A block is a notice only on evidence."""

import re
from typing import NamedTuple

from open_wikipedia.expansion.appearance import PREFIXED_LINK
from open_wikipedia.expansion.memo import AS_TEXT, Memo
from open_wikipedia.markup import tables
from open_wikipedia.markup.document import Block, Detail
from open_wikipedia.markup.markers import BOLD, ITALIC
from open_wikipedia.markup.parser import Markup
from open_wikipedia.markup.table_shapes import FORMULA
from open_wikipedia.wikis.site import ARTICLE, CATEGORY, FILE, MEDIA, Site

WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
STARTS_A_BLOCK = re.compile(
    r"[*#:;]|(?:[ \x01]|<br[^<>]*+>)*+(?:[\n\x03]|<(?:div|center|p|hr|table)\b|\{\|)|<br\s[^<>]*clear", re.IGNORECASE
)
# These two match an element's opening up to its attributes.
FRAMED = re.compile(
    r"""<(?:center|small)\b
      | <(?:div|p)(?=\s[^<>]{0,500}?(?:float|border|background|font-size|font-style|align|position))
      | (?:<table|\{\|)(?=[^<>\n]{0,500}?(?:border|background))""",
    re.IGNORECASE | re.VERBOSE,
)
FLOATED = re.compile(r"<div(?=\s[^<>]{0,500}?(?:float\s*:\s*(?:right|left)|position\s*:\s*absolute))", re.IGNORECASE)
HIDDEN = ' class="noprint" '
ENDS_OF_DRESS = "</small></p></center></div>"  # which templates forget
NO_WORDS = re.compile(rf"{PREFIXED_LINK.pattern}|<[^<>]*+>|&#?\w++;|__[A-Z]++__")
QUOTATION = re.compile(r"<blockquote|\x05|class\s*=[^<>\n]{0,100}?(?:quot|cita[tz]|zitat|poem)", re.IGNORECASE)
TABLE_ROW = re.compile(r"\s*+(?:[|!]|<t[rdh]\b)")
# Italics, or a link with a prefix or an action.
MAY_BE_EVIDENCE = re.compile(r"''|<(?:i|em)\b|\[\[[^\[\]|:]*+:|action=", re.IGNORECASE)
EDIT_LINK = re.compile(r"[?&]action=(?:edit|history)")
ADDRESS = re.compile(r"\[(?:https?:)?//[^\s<\[\]]++")
NAMESPACES_OF_CONTENT = frozenset({ARTICLE, CATEGORY, FILE, MEDIA})
# "See also: A, B, C" can hold many times more letters of titles than of its own.
TITLES_A_STOCK_PHRASE = 12
SHORTEST_PLEA = 5  # words; a pronunciation links to a help page too
UPRIGHT_SHARE_OF_ITALICS = 1 / 3


def given_words(call: str) -> set[str]:
    """Those of its arguments, in lower case."""
    return set(WORD.findall(call.partition(":" if call.startswith("{{#") else "|")[2].lower()))


def _words(blocks: list[Block]) -> list[str]:
    return WORD.findall(" ".join([block.text for block in blocks]).lower())


def _without_page(address: re.Match[str]) -> str:
    """A notice is often the same on every page but for an address, of which only the action is evidence."""
    return "[//x?action=edit" if EDIT_LINK.search(address[0]) else "[//x"


def _is_italic(block: Block) -> bool:
    stretches = block.marked.replace(BOLD, "").split(ITALIC)
    upright, italic = (sum(map(len, stretches[first::2])) for first in (0, 1))
    # An upright label before italics, as in "Latin: ...", introduces a foreign phrase.
    return upright < UPRIGHT_SHARE_OF_ITALICS * italic and not WORD.search(stretches[0])


def _is_ruled_off(output: str) -> bool:
    """Whether a rule stands above all the words, or below them."""
    first, *others = f"\n{NO_WORDS.sub('', output)}".split("\n----")
    return bool(others) and not (WORD.search(first) and WORD.search(others[-1]))


def _links_to_workings(block: Block) -> bool:
    return any(
        EDIT_LINK.search(target) if isinstance(target, str) else target.namespace not in NAMESPACES_OF_CONTENT
        for target in block.targets
    )


class _Evidence(NamedTuple):
    words: list[str]
    has_heading: bool
    is_aside: bool  # a hatnote, or a side box
    is_dressed_or_a_plea: bool


class Notices:
    def __init__(self, site: Site) -> None:
        self._markup = Markup(site, Detail.MARKS)
        self._known: Memo[str, _Evidence] = Memo(5, AS_TEXT)

    def is_notice(self, output: str, call: str) -> bool:
        """Whether `output`, standing apart from the text around it, speaks for the wiki and not for the article."""
        if TABLE_ROW.match(output) or not (MAY_BE_EVIDENCE.search(output) or "----" in output or FRAMED.search(output)):
            return False
        if FORMULA.search(call) or not tables.is_balanced(f"\n{output}"):  # it holds the article's own matter
            return False
        output = ADDRESS.sub(_without_page, output)
        evidence = self._known.get(output) or self._known.keep(output, self._evidence(output), 10 * len(output))
        given = given_words(call)
        own = sum(len(word) for word in evidence.words if word not in given)
        passed = sum(map(len, evidence.words)) - own
        if not own or evidence.has_heading or (passed > own and QUOTATION.search(output)):
            return False
        is_stock_phrase = passed < TITLES_A_STOCK_PHRASE * own
        return (evidence.is_aside and is_stock_phrase) or (evidence.is_dressed_or_a_plea and passed < own)

    def _evidence(self, output: str) -> _Evidence:
        blocks = [block for block in self._markup.parse(output).blocks if WORD.search(block.text)]
        words = _words(blocks)
        is_a_plea = len(words) >= SHORTEST_PLEA and all(map(_links_to_workings, blocks))
        return _Evidence(
            words,
            any(block.level for block in blocks),
            all(map(_is_italic, blocks)) or self._encloses(FLOATED, output, words),
            is_a_plea or _is_ruled_off(output) or self._encloses(FRAMED, output, words),
        )

    def _encloses(self, dress: re.Pattern[str], output: str, words: list[str]) -> bool:
        """Whether most of the `words` stand in such elements, and not beside them."""
        hidden, count = dress.subn(rf"\g<0>{HIDDEN}", output)
        if not count:
            return False
        # What strays between a table's rows would be shown although the table is not.
        beside = tables.replace_tables(
            f"\n{hidden}", lambda table: "" if table.lstrip().startswith("{|" + HIDDEN) else table
        )
        return 2 * len(_words(self._markup.parse(beside + ENDS_OF_DRESS).blocks)) < len(words)
