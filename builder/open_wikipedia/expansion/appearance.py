"""What a call's output shows, apart from where it stands."""

import re
from enum import Enum, auto

from open_wikipedia.markup import tables
from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.document import Detail
from open_wikipedia.markup.markers import GAP, NO_VALUE
from open_wikipedia.markup.parser import Markup
from open_wikipedia.wikis.site import CATEGORY, FILE, Site


class Shows(Enum):
    NOTHING = auto()
    MARK = auto()  # no text, within a line: a footnote, an icon, a category
    BOX = auto()  # no text, and the end of a block
    MORE = auto()  # text, or anything else that the later passes must see


# What may stand before the first letter of an output that plainly is text.
OPENS_WITH_TEXT = re.compile(
    r"""((?: <(?:span|i|b|abbr|bdi|small)\b[^<>]*+> | [\x01' (] | \[\[(?=[^\[\]:]*+\]\]) )*+) [^\x00-\x20<\[{|!_-]""",
    re.VERBOSE,
)
CONTAINERS = re.compile(r"<(/?)(div|span|sup|blockquote|center)\b[^<>]*+(?<!/)>", re.IGNORECASE)
PREFIXED_LINK = re.compile(r"\[\[([^\[\]:|]{1,40}+):(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]")
BETWEEN_LETTERS = {("AZ",): Shows.MARK, ("A", "Z"): Shows.BOX}
# French quotations have the class "citation" too, so a span needs a second sign.
CITATION = re.compile(
    r"""<(?: cite\s(?=[^<>]*?\bcitation\b)
           | span\s(?=[^<>]*?(?: \bcitation[ -](?:book|web|journal|news|comment|wikicite) | "ouvrage" | \bid="CITEREF
                               | \bclass="cs1-(?:maint|hidden|visible) ))
         )""",
    re.VERBOSE,
)


def is_closed(text: str) -> bool:
    """Whether `text` closes the tables and elements that it opens, and no others."""
    depths: dict[str, int] = {}
    for slash, name in CONTAINERS.findall(text) if "<" in text else ():
        depths[name] = depths.get(name := name.lower(), 0) + (-1 if slash else 1)
        if depths[name] < 0:
            return False
    return not any(depths.values()) and tables.is_balanced("\n" + text)


def without_citations(output: str) -> str:
    """Dress each citation as a footnote, which the later passes remove."""
    return CITATION.sub(r'\g<0>class="reference" ', output) if "class=" in output else output


class Appearances:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._markup = Markup(site, Detail.TABLES)

    def of(self, output: str) -> Shows:
        """A call's gaps count as text, since they are tidied later."""
        if not output:
            return Shows.NOTHING
        if (start := OPENS_WITH_TEXT.match(output)) and not ("=" in start[1] and stand_in(start[1])):
            return Shows.MORE
        if not is_closed(output):
            return Shows.MORE
        texts = self.around(output.replace(GAP, "x").replace(NO_VALUE, "x"))
        if any("[[" in text for text in texts):  # an odd argument has spoilt a category, which stays no text
            texts = self.around(PREFIXED_LINK.sub(self._unless_aside, output).replace(GAP, "x"))
        return BETWEEN_LETTERS.get(texts, Shows.MORE)

    def around(self, output: str) -> tuple[str, ...]:
        """The text of each block, with a letter before and after `output`. A table of data is a block without text."""
        start = "A\n" if output.startswith("{|") else "A"
        return tuple([block.text for block in self._markup.parse(f"{start}{output}Z").blocks])

    def _unless_aside(self, link: re.Match[str]) -> str:
        return "" if self._site.namespace(link[1]) in (CATEGORY, FILE) else link[0]
