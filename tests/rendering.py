"""Some articles of a real dump, as a real MediaWiki renders them."""

import bz2
import re
from datetime import UTC, datetime
from xml.sax.saxutils import unescape

import requests

from mediawiki import MediaWiki
from open_wikipedia.expansion.article import ArticleExpander
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.library import MappingLibrary
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.wikis.header import Header
from open_wikipedia.wikis.site import site

PAGE = re.compile(r"<page>.*?</page>", re.DOTALL)
PORTAL = 100
# Stand-ins for extensions that Wikipedia has: languages' names, a Wikidata that knows nothing, and tags and functions
# whose output cannot be judged. Nor can that of a missing template.
SETTINGS = r"""
$wgScribuntoEngineConf['luasandbox']['cpuLimit'] = 60;
$wgParserEnableLegacyHeadingDOM = true;
$wgMetaNamespace = 'Wikipedia';
$wgExtensionMessagesFiles['StandIns'] = __DIR__ . '/words.php';
$wgHooks['ParserFirstCallInit'][] = static function ( $parser ) {
    foreach ( explode( ' ', 'templatestyles timeline graph mapframe section score hiero imagemap' ) as $tag ) {
        $parser->setHook( $tag, static fn () => '' );
    }
    foreach ( explode( ' ', 'math chem ce syntaxhighlight source phonos maplink' ) as $tag ) {
        $parser->setHook( $tag, static fn () => '<span class="unjudged">?</span>' );
    }
    $parser->setFunctionHook( 'property', static fn () => '<span class="unjudged">?</span>' );
    $parser->setFunctionHook( 'coordinates', static fn () => '' );
    $parser->setFunctionHook( 'shortdesc', static fn () => '', SFH_NO_HASH );
};
$wgHooks['LanguageGetTranslatedLanguageNames'][] = static function ( &$names, $inLanguage ) {
    foreach ( ResourceBundle::create( $inLanguage, 'ICUDATA-lang' )['Languages'] ?? [] as $code => $name ) {
        $names[$code] = $name;
    }
};
$wgAutoloadClasses['EmptyWikidata'] = __DIR__ . '/wikibase.php';
$wgHooks['ScribuntoExternalLibraries'][] = static function ( $engine, &$libraries ) {
    $libraries['mw.wikibase'] = 'EmptyWikidata';
};
$wgHooks['HtmlPageLinkRendererEnd'][] = static function ( $renderer, $target, $known, &$text, &$attributes ) {
    if ( !$known && $target->getNamespace() === NS_TEMPLATE ) {
        $attributes['class'] = 'unjudged';
    }
};
"""
FILES = {
    "words.php": """<?php $magicWords['en'] = [
        'property' => [ 0, 'property' ], 'coordinates' => [ 0, 'coordinates' ], 'shortdesc' => [ 1, 'SHORTDESC' ] ];""",
    "wikibase.php": r"""<?php class EmptyWikidata extends MediaWiki\Extension\Scribunto\Engines\LuaCommon\LibraryBase {
        public function register() { return $this->getEngine()->registerInterface( __DIR__ . '/wikibase.lua', [] ); }
    }""",
    "wikibase.lua": """local function none() return {} end
        mw.wikibase = setmetatable({ getBestStatements = none, getAllStatements = none,
            isValidEntityId = function(id) return id:match('^[QP]%d+$') ~= nil end },
            { __index = function() return function() end end })
        return {}""",
}
INTERWIKIS = "w wikt b n q s v voy c d m mw species commons meta wiktionary wikisource wikiquote".split()


class Dump:
    def __init__(self, code, path):
        self.code, xml = code, bz2.decompress(path.read_bytes()).decode()
        self._head = xml[: xml.index("<page>")]
        self._pages = {_field(page, "title"): page for page in PAGE.findall(xml)}
        self.texts = {title: _field(page, "text") for title, page in self._pages.items()}
        self.ids = {title: int(_field(page, "id")) for title, page in self._pages.items()}
        self.articles = [title for title, page in self._pages.items() if "<ns>0<" in page and "<redirect" not in page]
        names = re.findall(r'<namespace key="(-?\d+)"[^>/]*>([^<]+)', self._head)
        self.site = site(code, Header(namespaces=tuple((int(number), name) for number, name in names)))

    def destination(self, title):
        """Where a title leads, and the id of the page there."""
        for _ in range(3):
            if not (redirect := re.search(r'<redirect title="([^"]+)"', self._pages.get(title, ""))):
                break
            title = _unescaped(redirect[1])
        return title, self.ids.get(title)

    def rendered(self, titles, folder):
        """Each article's HTML and categories. MediaWiki is given only the pages that they draw on."""
        names = self.site.namespace_names
        portals = f"$wgExtraNamespaces[{PORTAL}] = '{names[PORTAL]}';" if PORTAL in names else ""
        wiki = MediaWiki(folder, self.code, SETTINGS + portals)
        for name, content in FILES.items():
            (folder / name).write_text(content)
        wiki.sql("DELETE FROM interwiki")
        rows = ", ".join(f"('{name}', '//x/$1', '', '', 1)" for name in {*self.site.language_prefixes, *INTERWIKIS})
        wiki.sql(f"INSERT INTO interwiki (iw_prefix, iw_url, iw_api, iw_wikiid, iw_local) VALUES {rows}")
        pages = (self._pages[title] for title in sorted({*titles, *self._drawn_on(titles)}))
        known = (page for page in pages if _field(page, "model") in ("wikitext", "Scribunto", "json"))
        wiki.load(f"{self._head}{''.join(known)}</mediawiki>".encode())
        asked = {"action": "parse", "prop": "text|categories", "format": "json", "formatversion": 2}
        asked |= {"disableeditsection": 1, "disabletoc": 1}
        with wiki.served() as url:
            tracking = {"tracking": _tracking_categories(f"{url}/api.php")}
            replies = (requests.get(f"{url}/api.php", asked | {"page": title}).json() for title in titles)
            return {title: reply["parse"] | tracking for title, reply in zip(titles, replies, strict=True)}

    def _drawn_on(self, titles):
        asked = set()

        class Noting(MappingLibrary):
            def exists(self, title):
                return self.get(title) is not None

            def get(self, title):
                asked.add(title)
                return super().get(title)

        library = Noting(self.site, {":" + title: text for title, text in self.texts.items()})
        expander = ArticleExpander(Wiki(self.site, library, datetime.now(UTC)), keeps_tables=True, shortcuts=False)
        for title in titles:
            expander.expand(self.texts[title], PageFacts(title), thorough=True)
        return {name for name in map(self.site.full_name, asked) if name in self._pages}


def _tracking_categories(api):
    asked = {"action": "query", "meta": "allmessages", "amfilter": "category", "format": "json", "formatversion": 2}
    messages = requests.get(api, asked).json()["query"]["allmessages"]
    return {message["content"] for message in messages if "-category" in message["name"]}


def _field(page, name):
    found = re.search(rf"<{name}(?: [^<>]*)?(?<!/)>([^<]*)", page)
    return _unescaped(found[1]) if found else ""


def _unescaped(text):
    return unescape(text, {"&quot;": '"', "&#039;": "'"})
