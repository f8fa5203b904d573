"""From one script of a language to another, by the libraries of the extra `variants`."""

import re
from collections.abc import Callable
from functools import partial

from open_wikipedia.errors import OpenWikipediaError

# Taiwan's forms of the traditional characters are the ones that zh.wikipedia shows. No word is replaced.
OPENCC_CONFIGURATIONS = {"zh-hans": "t2s", "zh-hant": "s2tw"}
VARIANTS = (*OPENCC_CONFIGURATIONS, "sr-ec", "sr-el")
LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]+")
SERBIAN_WORD = re.compile(r"[a-pr-vzčćđšž]+", re.IGNORECASE)
ROMAN_NUMERAL = re.compile(r"(?=..)M{0,4}(?:C[DM]|D?C{0,3})(?:X[LC]|L?X{0,3})(?:I[VX]|V?I{0,3})")
CAPITAL_DIGRAPH = re.compile("LJ|NJ|DŽ")
CYRILLIC_WORD, SERBIAN_LATIN = re.compile("[А-џ]+"), re.compile("[čćđšžČĆĐŠŽ]")
CYRILLIC_A_LATIN = 2  # letters


def has_only_foreign_latin(line: str) -> bool:
    """In a Cyrillic line, Latin letters spell names, formulas and units, which the wiki leaves as they are."""
    cyrillic, latin = (sum(map(len, script.findall(line))) for script in (CYRILLIC_WORD, LATIN_WORD))
    return cyrillic > CYRILLIC_A_LATIN * latin and not SERBIAN_LATIN.search(line)


def transliterator(variant: str) -> Callable[[str], str]:
    """A function that writes any text of the language in this variant's script."""
    if variant not in VARIANTS:
        raise OpenWikipediaError(f"Text cannot be converted to {variant!r}. Choose from {', '.join(VARIANTS)}.")
    try:
        if variant in OPENCC_CONFIGURATIONS:
            from opencc import OpenCC

            convert: Callable[[str], str] = OpenCC(OPENCC_CONFIGURATIONS[variant]).convert
            return convert
        from cyrtranslit import to_cyrillic, to_latin
    except ImportError as error:
        raise OpenWikipediaError(
            f"The variant {variant} needs the extra `variants`: pip install {error.name}"
        ) from error

    def cyrillic(word: re.Match[str]) -> str:
        """A foreign word and a Roman numeral stay as they are."""
        if not SERBIAN_WORD.fullmatch(word[0]) or ROMAN_NUMERAL.fullmatch(word[0]):
            return word[0]
        return str(to_cyrillic(CAPITAL_DIGRAPH.sub(lambda digraph: digraph[0].title(), word[0]), "sr"))

    return partial(LATIN_WORD.sub, cyrillic) if variant == "sr-ec" else partial(to_latin, lang_code="sr")
