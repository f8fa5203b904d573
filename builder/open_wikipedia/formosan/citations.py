"""References that authors typed by hand, and the headings that are left over nothing when they go."""

import re
from collections.abc import Iterator
from itertools import groupby

from open_wikipedia.formosan.draft import Change, Draft
from open_wikipedia.formosan.lexicon import Lexicon
from open_wikipedia.formosan.outline import (
    CITATION_SIGN,
    ENDED,
    HEADING,
    ITEM,
    LONGEST_HEADING,
    LONGEST_TITLE,
    PROSE,
    REMARK,
    TYPED,
    UNFINISHED,
    Line,
    sections,
)
from open_wikipedia.formosan.passages import FEWEST_OWN_WORDS, LETTERS_TO_A_WORD, makeup, unnumbered_sentences
from open_wikipedia.formosan.sentences import REMOVED
from open_wikipedia.formosan.survey import Learnt

URL = re.compile(
    r"""(?: (?:https?|ftp):// | www\.(?<![\w.]www\.)(?=[\w-]+\.\w) )
        (?: [!#-'*-;=?-Z^-z|~] | \([!-'*-~]{1,80}\) | (?<=/)[\u3400-\u9fff]++ ){1,2000} (?<![.,;:!?'])
      | (?<![\w.-]) [a-z\d._-]{1,64}+ @ [a-z\d-]++ (?: \.[a-z]{2,} )++""",
    re.VERBOSE | re.IGNORECASE,
)
MARKER = re.compile(r"[\[［]\[? ?(?:(?:[註注]|note|nb) ?)?\d{1,3}(?: ?[,，–-] ?\d{1,3}){0,9} ?[\]］]")
NUMBER = re.compile(r"(?:^|(?<=[.!?。\0]))[ \xa0]*+([(（]?\d{1,3}[.)）、]?)(?=[ \xa0]*+\0[^\w\n]*+(?:$|\d{1,3}\.))")


def link_removal(draft: Draft, _: Learnt) -> Iterator[Change]:
    signs = [sign for sign in ("www.", "@") if sign in draft.view]  # the others are signs of a citation
    for line in draft.lines:
        if line.cites or any(draft.view.find(sign, line.start, line.end) >= 0 for sign in signs):
            yield from (Change(*url.span()) for url in URL.finditer(draft.view, line.start, line.end))


def citation_marker_removal(draft: Draft, _: Learnt) -> Iterator[Change]:
    return (Change(*marker.span()) for marker in MARKER.finditer(draft.view))


def citations_remove(draft: Draft, learnt: Learnt) -> Iterator[Change]:
    """A citation goes whole, and so does all in a section of references that is not prose of the language."""
    text, lexicon = draft.view, learnt.lexicon
    under_references = False
    for heading, body in sections(draft.lines):
        # Among references, a short line is one of them more often than a heading.
        if heading and under_references and heading.level == TYPED and not any(line.kind == PROSE for line in body):
            body = [heading, *body]
        elif heading:
            under_references = learnt.heads_references(draft.original[heading.start : heading.end])
        among_references = heading is not None and 2 * sum(line.cites for line in body) > len(body)
        for line in body:
            if not (line.cites or under_references or among_references) or not draft.has_text(line.start, line.end):
                continue
            if _is_citation(text, line, lexicon, under_references):
                yield Change(line.start, line.end, doubtful=makeup(text[line.start : line.end], lexicon).own > 1)
            elif line.cites:
                yield from _citations_in_prose(draft, line, lexicon)


def _is_citation(text: str, line: Line, lexicon: Lexicon, under_references: bool) -> bool:
    if under_references and line.links_out and text.count(" ", line.start, line.end) < LONGEST_HEADING:
        return True
    found = makeup(REMARK.sub("", text[line.start : line.end]), lexicon)
    prose = [span for span in unnumbered_sentences(text, line, lexicon) if _is_prose(text[slice(*span)], lexicon)]
    if prose:  # or the title of a work, or a credit to those who told or translated the text
        is_long = found.own > LONGEST_HEADING and 2 * found.own > found.words
        is_sentence = (
            is_long or text.endswith(UNFINISHED, 0, line.end) or any(ENDED.search(text, *span) for span in prose)
        )
        return under_references and (not is_sentence or (line.links_out and not is_long))
    return under_references or not found.own or (line.cites and 4 * found.own < found.words)


def _is_prose(sentence: str, lexicon: Lexicon) -> bool:
    found = makeup(REMARK.sub("", sentence), lexicon)
    own = found.everyday if lexicon.is_large else found.own
    return own >= FEWEST_OWN_WORDS and 5 * own >= found.words + found.other_letters / LETTERS_TO_A_WORD


def _citations_in_prose(draft: Draft, line: Line, lexicon: Lexicon) -> Iterator[Change]:
    """Sentences side by side with the signs of a citation and no word of the language's. Prose around them stays."""
    text = draft.view
    spans = unnumbered_sentences(text, line, lexicon)
    for is_own, group in groupby(spans, lambda span: makeup(text[slice(*span)], lexicon).own > 0):
        run = list(group)
        start, end = run[0][0], draft.past_holes(run[-1][1])
        found = makeup(text[start:end], lexicon)
        if not is_own and found.english + found.other_letters and CITATION_SIGN.search(draft.original, start, end):
            yield Change(start, end)


def remove_possible_citations(draft: Draft, _: Learnt) -> Iterator[Change]:
    """The number of a list's item of which nothing is left."""
    for line in draft.lines:
        if line.kind == ITEM or draft.view.startswith(REMOVED, line.end - 1):
            for number in NUMBER.finditer(draft.view[line.start : line.end]):
                yield Change(line.start + number.start(1), line.start + number.end(1))


def remove_orphan_headings(draft: Draft, learnt: Learnt) -> Iterator[Change]:
    """Headings of references, and those that have nothing left under them."""
    orphans = []
    filled = 0  # a heading of a lower level than this has text under it
    lost_references = False  # right after the line at hand
    for index, line in reversed(list(enumerate(draft.lines))):
        is_left = draft.has_text(line.start, line.end)
        if is_left and line.kind != PROSE and len(title := draft.original[line.start : line.end]) < LONGEST_TITLE:
            is_empty = filled <= (line.level or TYPED)
            ends_article = not filled and index > 0 and draft.lines[index - 1].kind == PROSE
            could_head = line.kind == HEADING or ends_article  # a short line may also be text
            is_sure = learnt.heads_references(title) or (
                is_empty and (line.is_marked_heading or (could_head and learnt.is_heading(title)))
            )
            if is_sure or (is_empty and line.kind == HEADING and (lost_references or not filled)):
                orphans.append(Change(line.start, line.end, doubtful=not is_sure))
                is_left = False
        filled = min(filled, line.level) if line.is_marked_heading else TYPED + 1 if is_left else filled
        lost_references = not is_left and (lost_references or line.cites)
    return reversed(orphans)
