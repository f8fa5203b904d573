"""One article as it is now, with only the pages that it draws on."""

from collections.abc import Iterable, Iterator

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.options import Options
from open_wikipedia.progress import Progress
from open_wikipedia.sources.api import PAGES_A_REQUEST, Api
from open_wikipedia.sources.source import Origin, Page, Part, Source, is_drawn_on
from open_wikipedia.wikis.site import ARTICLE, Header, Title, site
from open_wikipedia.wikis.wikipedias import wikipedia

MOST_ROUNDS = 40


class ApiArticle(Source):
    """A source, and its only part."""

    origin = Origin("api", None, None, ())
    size = 1

    def __init__(self, code: str, name: str, options: Options) -> None:
        self._api = Api(wikipedia(code), options)
        self._header = self._api.header()
        self._site = site(code, self._header)
        self._pages: dict[int, Page] = {}
        self._asked: set[Title] = set()
        self._rounds = 0
        title = self._site.title(name)
        self.extend([title] if title else [])
        if not any(page.namespace in (ARTICLE, *options.namespace) for page in self.pages()):
            raise OpenWikipediaError(f"There is no article {name!r} in {code!r}. Titles are case-sensitive.")
        self.newest = self._api.newest_edit()
        if options.templates == "render" and options.format != "wikitext":
            # The wiki knows what the page uses. Whatever its list lacks is found by rendering.
            ids = "|".join(map(str, self._pages))
            self._fetch({"generator": "templates", "pageids": ids, "gtllimit": str(PAGES_A_REQUEST)})

    def load(self, progress: Progress) -> tuple[Header, list[Part]]:
        return self._header, [self]

    def pages(self) -> Iterator[Page]:
        return iter(self._pages.values())

    def extend(self, titles: Iterable[Title]) -> bool:
        """Redirects are followed."""
        wanted = {title for title in titles if title.namespace >= 0 and "|" not in title.name} - self._asked
        self._rounds += 1
        if self._rounds > MOST_ROUNDS:
            return False
        self._asked |= wanted
        names = sorted(map(self._site.full_name, wanted))
        groups = (names[start : start + PAGES_A_REQUEST] for start in range(0, len(names), PAGES_A_REQUEST))
        pages = [page for group in groups for page in self._fetch({"titles": "|".join(group)})]
        if targets := [target for page in pages if page.redirect and (target := self._site.title(page.redirect))]:
            self.extend(targets)
        return any(is_drawn_on(page.namespace, page.model) for page in pages)

    def _fetch(self, selection: dict[str, str]) -> list[Page]:
        pages = list(self._api.pages(self._site, selection))
        self._pages |= {page.id: page for page in pages}
        return pages
