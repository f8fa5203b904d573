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
    BLANK = auto()  # no text, but the later passes must see it: white space, a gap, a table of data
    MORE = auto()  # text, or markup that bears on the text around it


# Up to the next tag or word, or to markup past which a glance cannot tell.
GLANCE = re.compile(
    r"""(?: [^\w<\[{&\x07\x7f]++ | &\#?\w++; | </?[bi]>
          | \[\[(?=[^\[\]:]*+\]\]) | \[\[Help:[^\[\]|]*+\| | \[\[[^\[\]]*+\]\] | \[(?:https?:)?//[^\s<\]]*+ )*+
        (?: <(?P<slash>/?)(?P<name>(?!table)[a-z]++)(?P<attributes>[^<>]*+)> | (?P<letter>[^\W_]++) | )""",
    re.VERBOSE,
)
# A bracket, or what may hide one: "[citation needed]" is no text.
BRACKET = re.compile(r"(?:[^\w<\[&\x7f]++|<[^<>]*+>)*+[\[&\x7f]")
TAG = re.compile(r"<(/?)([A-Za-z0-9]++)[^<>]*+(?<!/)>")
CONTAINERS = frozenset("blockquote center div span sup".split())  # those that can hide text
ELEMENTS = CONTAINERS | frozenset("b big caption code dl em font h2 h3 h4 i li ol p small sub td th tr ul".split())
OUTSIDE_A_TABLE = re.compile(r"\s*+</?t[rdh]\b")
PREFIXED_LINK = re.compile(r"\[\[([^\[\]:|]{1,40}+):(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]")
BETWEEN_LETTERS = {("AZ",): Shows.MARK, ("A", "Z"): Shows.BOX}
# French quotations have the class "citation" too, so a span needs a second sign.
CITATION = re.compile(
    r"""<(?: cite\s(?=[^<>]*?\bcitation\b)
           | span\s(?=[^<>]*?(?: \bcitation[ -](?:book|web|journal|news|magazine|thesis|conference|encyclop|report)
                               | \bcitation[ -](?:comment|wikicite|cs[12]) | "ouvrage" | \bid="CITEREF
                               | \bclass="cs1-(?:maint|hidden|visible) ))
         )""",
    re.VERBOSE,
)
SIGNS = ("citation", "ouvrage", "CITEREF", "cs1-")  # which are found faster


def is_closed(text: str, names: frozenset[str]) -> bool:
    """Whether `text` closes the tables that it opens and no others, and outside them the elements with these names."""
    if "{|" in text or "|}" in text or "table" in text:
        if not tables.is_balanced(text := "\n" + text):
            return False
        text = tables.replace_tables(text, lambda _: "")
    depths = dict.fromkeys(names, 0)
    for slash, written in TAG.findall(text):
        if (name := written.lower()) in names:
            depths[name] += -1 if slash else 1
            if depths[name] < 0:
                return False
    return not any(depths.values())


def plainly_has_text(output: str) -> bool:
    """Whether a letter stands outside all that could hide it. That spares most outputs a parse."""
    hiding, depth, position = "", 0, 0
    while (found := GLANCE.match(output, position)) and found.lastgroup:
        position = found.end()
        slash, name, attributes, letter = found.groups()
        if depth:
            depth += (name == hiding) * (-1 if slash else 1)
        elif letter:
            return True
        elif not slash and (
            (attributes and stand_in(attributes)) or (name == "sup" and BRACKET.match(output, position))
        ):
            hiding, depth = name, 1
    return False


def without_citations(output: str) -> str:
    """Dress each citation as a footnote, which the later passes remove."""
    return CITATION.sub(r'\g<0>class="reference" ', output) if any(map(output.__contains__, SIGNS)) else output


class Appearances:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._markup = Markup(site, Detail.TABLES)

    def of(self, output: str) -> Shows:
        if not output:
            return Shows.NOTHING
        if plainly_has_text(output) or self.bears_on_the_rest(output):
            return Shows.MORE
        texts = self.around(output := output.replace(NO_VALUE, "x").replace(GAP, " "))
        if any("[[" in text for text in texts):  # an odd argument has spoilt a category, which stays no text
            texts = self.around(PREFIXED_LINK.sub(self._unless_aside, output))
        if not self.is_blank(texts):
            return Shows.MORE
        return BETWEEN_LETTERS.get(texts, Shows.BLANK)

    @staticmethod
    def is_blank(around: tuple[str, ...]) -> bool:
        return "".join("".join(around).split()) == "AZ"

    def bears_on_the_rest(self, output: str) -> bool:
        """Whether the markup in `output` changes how the text around it is read."""
        sets_conversion = self._site.language.variants and ("-{" in output or "__" in output)
        is_markup = sets_conversion or output.count("''") % 2 or OUTSIDE_A_TABLE.match(output)
        return bool(is_markup) or not is_closed(output, ELEMENTS)

    def around(self, output: str) -> tuple[str, ...]:
        """The text of each block, with a letter before and after `output`. A table of data is a block without text."""
        start = "A\n" if output.startswith("{|") else "A"
        return tuple([block.text for block in self._markup.parse(f"{start}{output}Z").blocks])

    def _unless_aside(self, link: re.Match[str]) -> str:
        return "" if self._site.namespace(link[1]) in (CATEGORY, FILE) else link[0]
