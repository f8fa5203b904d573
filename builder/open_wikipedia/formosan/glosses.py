"""Glosses: what can be cut from a sentence and leave it whole."""

import re
from collections.abc import Iterator

import regex

from open_wikipedia.formosan.draft import Change, Draft
from open_wikipedia.formosan.lexicon import Lexicon
from open_wikipedia.formosan.outline import HEADING, PROSE, Line
from open_wikipedia.formosan.passages import makeup
from open_wikipedia.formosan.sentences import last_word
from open_wikipedia.formosan.spelling import OTHER_SCRIPT, WORD, other_letters, word_key
from open_wikipedia.formosan.survey import Learnt

OPENERS, CLOSERS = "(（﹙[［【〔﹝<{", ")）﹚]］】〕﹞>}"
BRACKET = re.compile(f"[{re.escape(OPENERS + CLOSERS)}\n]")
SHAPE = {mark: shape for marks in (OPENERS, CLOSERS) for mark, shape in zip(marks, "((([[[[[<{", strict=True)}
# A colon inside a word is a length mark.
LABELLED = re.compile(r"(?:^|(?<=[;；,，(（]))[^;；,，:：()（）]{2,60}+(?:：|:(?![a-z]))")
FIGURE = re.compile(r"\d")
LONGEST_LETTERS = 3  # of a sound or an ending in brackets, as in [ng] or samac(t)
LONGEST_GLOSS = 24  # letters of one that has no brackets
SCRIPT_RUN = regex.compile(
    rf"[(（]?{OTHER_SCRIPT}(?:[\p{{M}}\ ，、・·‧．／/]{{0,3}}+{OTHER_SCRIPT})*+\p{{M}}*+[)）]?", regex.V1
)
LAST_GLOSS = regex.compile(
    rf"""(?P<glossed> .{{1,150}}? [\p{{Latin}}’'] [\0\ ]*+ )
         (?P<gloss> [:：=＝/／–—-]? \s*+ {OTHER_SCRIPT} [^\p{{Latin}}\d()（）]{{0,{LONGEST_GLOSS}}}+ )""",
    regex.V1 | regex.VERBOSE,
)
IN_TITLE = re.compile(r"[《〈][^》〉]*+$")
NEAR = 80  # characters


def remove_annotations(draft: Draft, learnt: Learnt) -> Iterator[Change]:
    text, done = draft.view, 0
    for start, end in _bracketed(text):
        if start >= done and _is_gloss(text, start, end, learnt):
            done = end
            yield Change(start, end, doubtful=len(WORD.findall(text, start, end)) == 1 and text[start:end].isascii())


def _bracketed(text: str) -> list[tuple[int, int]]:
    """Pairs of brackets, the outer before the inner. Many are typed half in one width and half in the other."""
    pairs, opened = [], list[int]()
    for bracket in BRACKET.finditer(text):
        if bracket[0] == "\n":
            opened.clear()
        elif bracket[0] in OPENERS:
            opened = [*opened[-9:], bracket.start()]
        elif opened and SHAPE[text[opened[-1]]] == SHAPE[bracket[0]]:
            pairs.append((opened.pop(), bracket.end()))
    return sorted(pairs)


def _is_gloss(text: str, start: int, end: int, learnt: Learnt) -> bool:
    content, lexicon = text[start + 1 : end - 1], learnt.lexicon
    words, has_other_script = WORD.findall(content), other_letters(content) > 0
    if not words:
        return has_other_script and (text[end : end + 1] in ("", "\n") or not _is_object(text, start, lexicon))
    unlabelled = LABELLED.sub("", content)
    names_language = (word_key(word) in learnt.label_words and len(word) > 2 for word in words)
    if has_other_script or (unlabelled != content and any(names_language)):
        rest = " ".join(word for word in WORD.findall(unlabelled) if word_key(word) not in learnt.label_words)
        found = makeup(rest, lexicon)
        return 3 * found.own <= found.words
    is_part_of_word = text[end : end + 1].isalpha() and text[start - 1 : start].isalpha()
    if is_part_of_word or FIGURE.search(content) or all(len(w) <= LONGEST_LETTERS or w.isupper() for w in words):
        return False
    found = makeup(content, lexicon)
    return found.is_foreign or (not found.own and 2 * found.english > found.words)


def _is_object(text: str, start: int, lexicon: Lexicon) -> bool:
    """Whether brackets hold the noun that a case marker before them calls for."""
    word = text[max(start - LONGEST_LETTERS - 2, 0) : start].removesuffix(" ").partition(" ")[2].rpartition(" ")[2]
    return len(word) <= LONGEST_LETTERS and (lexicon.is_linking(word) or word in lexicon.particles)


def remove_character_strings(draft: Draft, learnt: Learnt) -> Iterator[Change]:
    """Glosses without brackets. Any other run of another script is a part of its sentence, and stays."""
    text = draft.view
    for line in draft.lines:
        if not other_letters(content := text[line.start : line.end]):
            continue
        unclosed = sum(map(content.count, "(（")) - sum(map(content.count, ")）"))
        last = LAST_GLOSS.fullmatch(content) if line.kind != PROSE else None
        if last and _can_be_glossed(last["glossed"], learnt.lexicon):
            yield Change(line.start + last.start("gloss"), line.end, doubtful=line.kind != HEADING)
            continue
        for run in SCRIPT_RUN.finditer(text, line.start, line.end):
            start = run.start() + (run[0][0] in "(（" and unclosed <= 0)
            end = run.end() - (run[0][-1] in ")）" and unclosed >= 0)
            if end - start <= LONGEST_GLOSS and _is_gloss_in_sentence(text, line, start, end, learnt.lexicon):
                yield Change(start, end, doubtful=True)


def _can_be_glossed(phrase: str, lexicon: Lexicon) -> bool:
    words = WORD.findall(phrase)
    return bool(words) and not other_letters(phrase) and (len(words) == 1 or not lexicon.is_linking(words[-1]))


def _is_gloss_in_sentence(text: str, line: Line, start: int, end: int, lexicon: Lexicon) -> bool:
    """It has one bracket of a pair, or follows a name."""
    word = last_word(text, line.start, start)
    if not word or word.endswith(":") or IN_TITLE.search(text, max(line.start, start - NEAR), start):
        return False
    if text[start] in "(（" or text[end - 1] in ")）":
        return not lexicon.is_linking(word)
    follows_name = word[0].isupper() and not word.isupper() and lexicon.is_name(word_key(word))
    return follows_name and makeup(text[max(line.start, start - NEAR) : min(end + NEAR, line.end)], lexicon).own > 1
