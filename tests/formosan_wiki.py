"""A Formosan wiki in memory, cleaned without the pipeline. The sentences are made up, with the sound of Paiwan."""

import random
from functools import cache

from open_wikipedia.editions.article import Article
from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.expansion import wiki
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.formosan.export import Exporting
from open_wikipedia.formosan.log import restore
from open_wikipedia.options import Options
from open_wikipedia.wikis.site import site

NOUNS = "qinaljan caucau umaq zaljum vuvu kina kadjunangan djalan gadu cavilj ngadan kasiw qadaw vaqu tamdaw".split()
VERBS = "izua vaik pinaka mavan kemasi tjuruvu aicu maqati kemeljang palalenen".split()
SYLLABLES = [start + vowel for start in "dj k l lj m n ng p q s t tj v z".split() for vowel in "aiu"]
RARE_WORDS = ["".join(random.Random(seed).choices(SYLLABLES, k=3)) for seed in range(500)]
PARTICLES = "a tua nua ta kata ti i sa".split()


@cache
def _renderer(code):
    return Renderer(wiki.Wiki(site(code), None, None), Options(), whole=True)


def article(wikitext, code="pwn"):
    return Article(1, 0, "Page", "", 0, wikitext, _renderer(code).render(wikitext, PageFacts("Page")))


def prose(chance, sentences):
    def sentence():
        nouns = [chance.choice(NOUNS), chance.choice(NOUNS), chance.choice(RARE_WORDS)]
        phrases = (f"{chance.choice(PARTICLES)} {noun}" for noun in nouns)
        return f"{chance.choice(VERBS)} {' '.join(phrases)}."

    return " ".join(sentence() for _ in range(sentences))


class Wiki:
    def __init__(self, code, articles, *, drops_mixed=False):
        self.stage = Exporting(code, (), drops_mixed, (("u", "o"),))
        self.learnt = self.stage.learn([self.stage.survey(articles)])

    def clean(self, uncleaned):
        """The cleaned article and its note."""
        [cleaned], [note] = self.stage.apply(self.learnt, [uncleaned])
        assert restore(cleaned.text, note.entries[::-1]) == uncleaned.text
        return cleaned, note


@cache
def made_up_wiki(code="pwn", *, drops_mixed=False):
    """Large enough to learn from. Its heading of references and its labels are in no real wiki."""
    chance = random.Random(0)
    ends = [
        "== pinasusuan ==\n* [https://example.org CIA]",
        "== likisi ==\nizua a Rusiya (tinalekan a kai: 俄羅斯) tua Russia tua 'aljak.",
        "== likisi ==\nIzua a cngfu nua 'aljak.\n\nzqoxi brbiru\n== djalan ==\nvaik ta gadu.",
    ]
    articles = [article(f"{prose(chance, 40)}\n{ends[number % 3]}", code) for number in range(60)]
    return Wiki(code, articles, drops_mixed=drops_mixed)
