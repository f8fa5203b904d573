"""What a page declares of itself through magic words. Only the calls that can reach such a word are run."""

import re
from collections.abc import Iterator
from functools import lru_cache

from open_wikipedia.editions.calls import call_at, called_names, written_calls
from open_wikipedia.expansion.article import ArticleExpander
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.expanded import Expanded
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.wikis.site import MODULE, Title, is_case_sensitive

# Each magic word's id, and what stands before it where it is used.
WORDS = {"disambiguation": "", "shortdesc": "", "coordinates": "#"}
# In Lua: a page's name with its namespace, or the title that expandTemplate is given.
LUA_NAME = re.compile(r"""["']([^"'\n:]++:[^"'\n]++)["']|\btitle\s*+=\s*+["']([^"'\n]++)""")
MOST_TRIED = 20  # calls a page; a list of places has thousands that give coordinates, none of them its own
CACHED = 20_000


class Declarations:
    def __init__(self, wiki: Wiki, expander: ArticleExpander) -> None:
        self._wiki, self._expander = wiki, expander
        self._spellings = {
            word: [before + spelling for spelling in wiki.site.magic_words(word)] for word, before in WORDS.items()
        }
        self._read = lru_cache(CACHED)(self._read_definition)
        self._reach = lru_cache(CACHED)(self._reach_of_name)
        self._reach_of = lru_cache(CACHED)(self._reach_of_definition)

    def expansions(self, word: str, wikitext: str, names: set[str], page: PageFacts) -> Iterator[Expanded]:
        """Of the calls, which have these `names`, those that might use the magic word, the shortest first."""
        if not any(word in self._reach(name) for name in names):
            return
        text = strip_tags(wikitext)
        found = written_calls(text, lambda name: word in self._reach(name))
        tried = found[:MOST_TRIED] + found[MOST_TRIED:][-MOST_TRIED:]  # such calls open or close a page
        for call in sorted((call_at(text, start) for _, start in tried), key=len):
            yield self._expander.expand(call, page, thorough=True)

    def has_templates(self, names: set[str]) -> bool:
        """False if the page calls templates, and the source holds none of them."""
        titles = [title for name in names if ":" not in name and (title := self._title(name))]
        return not titles or any(map(self._wiki.exists, titles))

    def _title(self, name: str) -> Title | None:
        function, _, module = name.partition(":")
        if function[:1] == "#" and self._wiki.is_word("invoke", function[1:]):
            return self._wiki.site.title(module, MODULE)
        return self._wiki.template_title(name)

    def _words_in(self, source: str) -> frozenset[str]:
        lowered = source.lower()
        return frozenset(
            word
            for word, spellings in self._spellings.items()
            if any(form in source if is_case_sensitive(word) else form.lower() in lowered for form in spellings)
        )

    def _reach_of_name(self, name: str) -> frozenset[str]:
        title = self._title(name)
        return self._words_in(name) | (self._reach_of(title) if title else frozenset())

    def _reach_of_definition(self, first: Title) -> frozenset[str]:
        """The words that stand in a definition, or in any that it names, however indirectly."""
        words, seen, waiting = frozenset[str](), {first}, [first]
        while waiting:
            own, named = self._read(waiting.pop())
            words |= own
            waiting += named - seen
            seen |= named
        return words

    def _read_definition(self, title: Title) -> tuple[frozenset[str], frozenset[Title]]:
        title, source = self._wiki.source(title) or (title, "")
        if title.namespace == MODULE:
            names = {"".join(groups) for groups in LUA_NAME.findall(source)}
        else:
            names = called_names(source := strip_tags(source, transcluded=True))
        return self._words_in(source), frozenset(filter(None, map(self._title, names)))
