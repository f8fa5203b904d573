"""Leave out the sentences that lack a value, for with a hole they would say something else."""

import re

from open_wikipedia.markup.markers import HELD_TEXT, MARKS, NO_VALUE, without

STAND_IN = f"Va{NO_VALUE}lue"  # a word that can start a sentence or end one
AFTER_A_SENTENCE = re.compile(rf"(?<=[.!?。])([{MARKS}]*+){NO_VALUE}++(?![{MARKS}]*+\S)")
OPENS_LINE = re.compile(rf"\A[{MARKS}{NO_VALUE}]++(?=(\w))")
ABBREVIATION = re.compile(r"(?:\b\w{1,3}|\d)\. *\Z")  # or an ordinal
NOT_A_MARK = re.compile(f"[^{MARKS}]")
LETTER = re.compile(r"[^\W_]")


def _unless_a_box(start: re.Match[str]) -> str:
    """What stands straight before a line's capital is a box, and no value."""
    return start[0].replace(NO_VALUE, "") if start[1].isupper() else start[0]


def _goes_on(text: str, start: int) -> bool:
    """Whether a small letter follows an abbreviation there. Georgian's are small, but have no capital to start with."""
    first = text[start : start + 2].lstrip()[:1]
    return first.title() != first and bool(ABBREVIATION.search(text, max(start - 8, 0), start))


def without_lacking_sentences(line: str, language: str) -> tuple[str, int]:
    """The line without them, and how many had any words. Their marks stay, since marks come in pairs."""
    from sentencex import get_sentence_boundaries

    line = OPENS_LINE.sub(_unless_a_box, AFTER_A_SENTENCE.sub(r"\1", line)).replace(NO_VALUE, STAND_IN)
    places = [*(character.start() for character in NOT_A_MARK.finditer(line)), len(line)]
    text = without(MARKS, line).encode("utf-8", "replace").decode()
    found = {sentence["start_index"] for sentence in get_sentence_boundaries(language, text)}
    starts = sorted({0, *(start for start in found if not _goes_on(text, start))})
    kept, count = [line[: places[0]]], 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        sentence = line[places[start] : places[end]]
        if NO_VALUE in sentence:
            count += bool(LETTER.search(HELD_TEXT.sub("", sentence.replace(STAND_IN, ""))))
            sentence = NOT_A_MARK.sub("", sentence)
        kept.append(sentence)
    return "".join(kept), count
