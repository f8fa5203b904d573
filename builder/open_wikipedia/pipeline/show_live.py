"""One article's text as it is now, fetching only the article and what it needs."""

from datetime import UTC, datetime

from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.library import Entry
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.options import Options
from open_wikipedia.pipeline.show import article_title
from open_wikipedia.sources.api import PAGES_A_REQUEST, Api
from open_wikipedia.sources.source import Page
from open_wikipedia.wikis.site import MODULE, TEMPLATE, Site, Title, site
from open_wikipedia.wikis.wikipedias import wikipedia

MOST_ROUNDS = 40
NAMESPACES = (0, TEMPLATE, MODULE)  # those that a build has


class _LiveLibrary:
    """While it `defers`, it answers for a page that it lacks that there is none, and notes it in `wanted`."""

    def __init__(self, api: Api, wiki: Site) -> None:
        self._api, self._site = api, wiki
        self.pages: dict[Title, Page | None] = {}
        self.wanted: set[Title] = set()
        self.defers = False

    def fetch(self, selection: dict[str, str]) -> None:
        for page in self._api.pages(self._site, selection):
            self.pages[Title(page.namespace, page.title.partition(":")[2] if page.namespace else page.title)] = page

    def fetch_wanted(self) -> None:
        names = sorted(map(self._site.full_name, self.wanted))
        self.pages |= dict.fromkeys(self.wanted)
        self.wanted.clear()
        for start in range(0, len(names), PAGES_A_REQUEST):
            self.fetch({"titles": "|".join(names[start : start + PAGES_A_REQUEST])})

    def exists(self, title: Title) -> bool:
        return self.get(title) is not None

    def redirect(self, title: Title) -> str | None:
        return entry.redirect if (entry := self.get(title)) else None

    def get(self, title: Title) -> Entry | None:
        if title.namespace not in NAMESPACES or "|" in title.name:
            return None
        if title not in self.pages:
            self.wanted.add(title)
            if not self.defers:
                self.fetch_wanted()
        page = self.pages.get(title)
        return Entry(page.text.decode(), page.redirect) if page and page.text is not None else None


def show_live(code: str, name: str, options: Options) -> tuple[str, list[str]]:
    api = Api(wikipedia(code), options)
    wiki = site(code, api.header())
    library = _LiveLibrary(api, wiki)
    page = library.pages[article_title(wiki, library, name)]
    assert page is not None and page.text is not None
    renders = options.templates == "render" and options.format != "wikitext"
    if renders:
        # The wiki knows what the page uses. Whatever its list lacks is found by rendering, level by level.
        library.fetch({"generator": "templates", "pageids": str(page.id), "gtllimit": str(PAGES_A_REQUEST)})
    now = datetime.now(UTC)
    for rounds_left in range(MOST_ROUNDS, -1, -1):
        library.defers = rounds_left > 0
        renderer = Renderer(Wiki(wiki, library, now) if renders else Wiki(wiki, None, None), options)
        rendered = renderer.render(page.text.decode(), PageFacts(page.title, page.id, page.timestamp))
        if not library.wanted:
            break
        library.fetch_wanted()
    return rendered.text, list(dict.fromkeys(rendered.failed_templates))
