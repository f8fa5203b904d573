"""Leave out the sentences that lack a value, for with a hole they would say something else."""

import re

from open_wikipedia.markup.markers import HELD_TEXT, MARKS, NO_VALUE, without

STAND_IN = f"Va{NO_VALUE}lue"  # a word that can start a sentence or end one
AFTER_A_SENTENCE = re.compile(rf"(?<=[.!?。])([{MARKS}]*+){NO_VALUE}++(?![{MARKS}]*+\S)")
BETWEEN_CHARACTERS = re.compile(rf"(?:^|(?<=([^{MARKS}{NO_VALUE}])))[{MARKS}]*+{NO_VALUE}++(?=[{MARKS}]*+(.?))")
NOT_A_MARK = re.compile(f"[^{MARKS}]")
LETTER = re.compile(r"[^\W_]")


def _if_a_word(value: re.Match[str]) -> str:
    """What ends a word, or stands before a line's capital, is a mark or a box and no value."""
    before, after = value.groups()
    is_no_word = before.islower() if before else after.isupper()
    return value[0].replace(NO_VALUE, "") if is_no_word else value[0]


def without_lacking_sentences(line: str, language: str) -> tuple[str, int]:
    """The line without them, and how many had any words. Their marks stay, since marks come in pairs."""
    from sentencex import get_sentence_boundaries

    line = BETWEEN_CHARACTERS.sub(_if_a_word, AFTER_A_SENTENCE.sub(r"\1", line)).replace(NO_VALUE, STAND_IN)
    places = [*(character.start() for character in NOT_A_MARK.finditer(line)), len(line)]
    text = without(MARKS, line).encode("utf-8", "replace").decode()
    found = {sentence["start_index"] for sentence in get_sentence_boundaries(language, text)}
    starts = sorted({0, *(start for start in found if not text[start : start + 2].lstrip()[:1].islower())})
    kept, count = [line[: places[0]]], 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        sentence = line[places[start] : places[end]]
        if NO_VALUE in sentence:
            count += bool(LETTER.search(HELD_TEXT.sub("", sentence.replace(STAND_IN, ""))))
            sentence = NOT_A_MARK.sub("", sentence)
        kept.append(sentence)
    return "".join(kept), count
