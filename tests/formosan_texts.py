"""Real sentences to measure on: MediaWiki's interface translations, read in place."""

import json
import re
import zlib
from pathlib import Path

from mediawiki import installed
from open_wikipedia.formosan.spelling import WORD

MARKUP = re.compile(
    r"<(code|kbd|var|tt)>.*?</\1>|\{\{[^{}]*\}\}|\$\d+|https?://\S+|</?\w[^<>]*>|\[\[[^\]|]*\||[\[\]*#]|&\w+;"
)


def _messages(code):
    messages = json.loads(Path(installed(), f"languages/i18n/{code}.json").read_text("utf-8"))
    return {key: text for key, text in messages.items() if not key.startswith("@")}


def _sentences(message):
    while (shorter := MARKUP.sub(" ", message)) != message:
        message = shorter
    return [" ".join(part.split()) for part in re.split(r"(?<=[.!?。])\s+|\n", message) if WORD.search(part)]


def half(code, which):
    """The sentences of one half of a language's messages, each with the words of its English original.

    Half 0 is for tuning and half 1 for reporting. A sentence that was left in English, or is mostly in another
    script, is not the language's own.
    """
    english = _messages("en")
    found = {}
    for key, message in _messages(code).items():
        if zlib.crc32(key.encode()) % 2 == which:
            original = {word.lower() for word in WORD.findall(english.get(key, ""))}
            for sentence in _sentences(message):
                words = [word.lower() for word in WORD.findall(sentence)]
                untranslated = code != "en" and 2 * sum(word in original for word in words) > len(words)
                if not untranslated and len(re.findall("[\u3400-\u9fff]", sentence)) <= len(words):
                    found[sentence] = original
    return found
