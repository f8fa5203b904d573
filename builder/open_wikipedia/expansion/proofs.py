"""What a template's wikitext proves of all its calls: that they give no text."""

import re
from enum import Enum, auto
from typing import NamedTuple

from open_wikipedia.expansion.appearance import Appearances, Shows, plainly_has_text, without_citations
from open_wikipedia.expansion.evaluator import Run
from open_wikipedia.expansion.expanded import Reason
from open_wikipedia.expansion.notices import STARTS_A_BLOCK, Notices
from open_wikipedia.expansion.places import ALONE, Place, stand_in
from open_wikipedia.expansion.unknowns import MAYBE, MAYBE_END, UNKNOWN, UnknownsEvaluator
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup import tables
from open_wikipedia.markup.markers import GAP, REFERENCES

INNERMOST_MAYBE = re.compile(f"{MAYBE}[^{MAYBE}{MAYBE_END}]*+{MAYBE_END}")
EMPTY_TABLE = '{| class="wikitable"\n|}'
SOME_TEXT = "Xq."  # stands for unknown text, which can end a sentence, while the markup is read


class Needs(Enum):
    """What a proof asks of a call's arguments."""

    USUAL = auto()
    PLAIN = auto()  # no calls, lists or headings, which could turn a table into a layout
    NONE = auto()


class Proof(NamedTuple):
    stand_ins: dict[Place, str]  # for the places in which all that the template can give comes to the same
    reason: Reason
    needs: Needs
    mark: str | None = None  # if it gives at most a mark, the least of it


def _stand_ins(*kinds: Shows) -> dict[Place, str]:
    choices = {place: {stand_in(shows, place) for shows in kinds} for place in Place}
    return {place: texts.pop() for place, texts in choices.items() if len(texts) == 1}


FOR_A_MARK, FOR_A_BOX = _stand_ins(Shows.NOTHING, Shows.MARK), _stand_ins(Shows.BOX)
FOR_EITHER = _stand_ins(Shows.NOTHING, Shows.MARK, Shows.BOX)


class Prover:
    """With `keeps_tables`, a table of data counts as text."""

    def __init__(self, wiki: Wiki, *, keeps_tables: bool) -> None:
        self._keeps_tables = keeps_tables
        self.unknowns = UnknownsEvaluator(wiki)
        self._appearances, self._notices = Appearances(wiki.site), Notices(wiki.site)

    def prove(self, run: Run, first: str, namespace: int) -> Proof | None:
        output, notes, is_opaque = self.unknowns.any_output(run, first, namespace)
        if output == UNKNOWN:
            return None
        least = output = output.replace(UNKNOWN, SOME_TEXT)
        while (shorter := INNERMOST_MAYBE.sub("", least)) != least:
            least = shorter
        written = output.replace(MAYBE, "").replace(MAYBE_END, "")
        bounds = [without_citations(text) for text in dict.fromkeys((written, least))]  # the most, and the least
        if not all(map(self._shows_no_text, bounds)):
            is_fixed = least == written and not (is_opaque or notes.read_article or notes.asked_wikidata)
            return self._fixed_notice(bounds[0]) if is_fixed else None
        if GAP in least and not self._shows_no_text(bounds[-1].replace(GAP, SOME_TEXT)):
            return None  # a part is missing, which must be counted
        needs = Needs.USUAL if all(map(_has_no_layout, bounds)) else Needs.PLAIN
        if needs is Needs.PLAIN and is_opaque:
            return None
        reason: Reason = "skipped" if bounds[0] == written else "citation"
        shown = [self._appearances.of(text) for text in bounds]
        if shown[0] in (Shows.NOTHING, Shows.MARK) and not notes.asked_wikidata:
            return Proof(FOR_A_MARK, reason, needs, least)
        emptied = _with_empty_tables(written)
        if shown[0] is Shows.BLANK and emptied == _with_empty_tables(least) and SOME_TEXT not in emptied:
            return Proof({place: emptied + FOR_EITHER.get(place, "") for place in Place}, reason, needs)
        stand_ins = FOR_A_BOX if set(shown) == {Shows.BOX} else FOR_EITHER
        return Proof(dict.fromkeys(stand_ins, REFERENCES) if REFERENCES in written else stand_ins, reason, needs)

    def _shows_no_text(self, output: str) -> bool:
        if plainly_has_text(output) or self._appearances.bears_on_the_rest(output):
            return False
        texts = self._appearances.around(output.replace(GAP, " "))
        return Appearances.is_blank(texts) and not (self._keeps_tables and "" in texts)

    def _fixed_notice(self, output: str) -> Proof | None:
        if not self._notices.is_notice(output, "") or SOME_TEXT in "".join(self._appearances.around(output)):
            return None
        places = Place if STARTS_A_BLOCK.match(output) else ALONE
        return Proof({place: FOR_A_BOX[place] for place in places}, "notice", Needs.NONE)


def _with_empty_tables(output: str) -> str:
    return tables.replace_tables("\n" + output, lambda _: EMPTY_TABLE)[1:]


def _has_no_layout(output: str) -> bool:
    """Whether its tables give no text, whatever their cells hold."""
    text = tables.in_wiki_markup("\n" + output.replace(GAP, " "))
    return all(tables.gives_no_text(text[start:end]) for start, end in tables.outermost(text))
