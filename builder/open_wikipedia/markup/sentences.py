"""Leave out the sentences that lack a value, for with a hole they would say something else."""

import re

from open_wikipedia.markup.markers import HELD_TEXT, MARKS, NO_VALUE, without

STAND_IN = f"Va{NO_VALUE}lue"  # a word that can start a sentence or end one
AFTER_A_SENTENCE = re.compile(rf"(?<=[.!?。])([{MARKS}]*+){NO_VALUE}++(?![{MARKS}]*+\S)")
NOT_A_MARK = re.compile(f"[^{MARKS}]")
LETTER = re.compile(r"[^\W_]")


def without_lacking_sentences(line: str, language: str) -> tuple[str, int]:
    """The line without them, and how many had any words. Their marks stay, since marks come in pairs."""
    from sentencex import get_sentence_boundaries

    line = AFTER_A_SENTENCE.sub(r"\1", line).replace(NO_VALUE, STAND_IN)
    places = [*(character.start() for character in NOT_A_MARK.finditer(line)), len(line)]
    text = without(MARKS, line).encode("utf-8", "replace").decode()
    starts = sorted({0, *(sentence["start_index"] for sentence in get_sentence_boundaries(language, text))})
    kept, count = [line[: places[0]]], 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        sentence = line[places[start] : places[end]]
        if NO_VALUE in sentence:
            count += bool(LETTER.search(HELD_TEXT.sub("", sentence.replace(STAND_IN, ""))))
            sentence = NOT_A_MARK.sub("", sentence)
        kept.append(sentence)
    return "".join(kept), count
