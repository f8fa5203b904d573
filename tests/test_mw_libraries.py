"""What the `mw` libraries promise beyond giving MediaWiki's answers."""

import pytest

from differential import TITLE, expanded, our_wiki
from open_wikipedia.expansion.context import Context

CALL = "{{#invoke:M|f}}"
# Each gives a table of functions. Those of an object are called as its methods.
LIBRARIES = [
    *(f"mw.{name}" for name in "text html uri title language message site site.stats hash wikibase".split()),
    *(f"mw.ext.{name}" for name in "TitleBlacklist ParserFunctions data".split()),
    *(f"require('{name}')" for name in "libraryUtil bit32 luabit.bit luabit.hex".split()),
    "{ dumpObject = mw.dumpObject }",
]
OBJECTS = {
    "mw.html.create('p')": "getmetatable(mw.html.create()).__index",
    "mw.title.new('Talk:A/b')": "mw.title.new('A')",
    "mw.uri.new('//a/b?c=d')": "mw.uri.new('//a')",
    "mw.getLanguage('ru')": "mw.getLanguage('ru')",
    "mw.message.newRawMessage('$1')": "mw.message.new('and')",
}
WITH_ODD_ARGUMENTS = """
    local odd = { 0/0, 1/0, -1/0, 1e308, -2^31, 2^31, 2^53, -1, 'a', { [2^31] = 0/0, 1e308 } }
    local count = 0
    for _, f in pairs(%s) do
        if type(f) == 'function' then
            count = count + 1
            for _, a in ipairs(odd) do for _, b in ipairs(odd) do for _, c in ipairs { false, 0/0, 2^31, -1e308 } do
                local ok, result = pcall(f, %s a, b, c or nil)
                if ok then pcall(tostring, result) end
            end end end
        end
    end
    return count
"""


def wiki_with(code, **others):
    pages = {"Module:M": f"return {{ f = function(frame) {code} end }}"}
    return our_wiki(pages | {f"Module:{name}": source for name, source in others.items()})


def run(code):
    return expanded(CALL, wiki_with(code))


@pytest.fixture
def asked(monkeypatch):
    """The names of the context's methods that were called, of those that tie a result to something."""
    names = []
    for name in ("current_title", "current_id", "now", "ask_wikidata"):

        def spy(self, name=name, method=getattr(Context, name)):  # noqa: B008
            names.append(name)
            return method(self)

        monkeypatch.setattr(Context, name, spy)
    return names


@pytest.mark.parametrize(
    ("functions", "receiver"),
    [*((library, "") for library in LIBRARIES), *((methods, f"{made},") for made, methods in OBJECTS.items())],
)
def test_every_function_survives_huge_negative_and_undefined_numbers(functions, receiver):
    assert int(run(WITH_ODD_ARGUMENTS % (functions, receiver))) > 0


@pytest.mark.parametrize(
    "call",
    [
        *(f"mw.text.{name}(text)" for name in "trim encode decode nowiki killMarkers jsonEncode".split()),
        *(f"mw.uri.{name}(text)" for name in "encode decode anchorEncode parseQueryString new".split()),
        "mw.text.split(text, ',')",
        "mw.text.tag('b', { id = text })",
        "mw.text.listToText({ text, text })",
        "tostring(mw.html.create():wikitext(text))",
        "mw.title.new(text .. round)",
        "mw.getLanguage('en'):ucfirst(text)",
        "mw.message.newRawMessage('$1', text):plain()",
        "mw.hash.hashValue('fnv164', text)",
        "mw.dumpObject(text)",
    ],
)
def test_work_on_a_long_text_is_counted(monkeypatch, call):
    monkeypatch.setattr("differential.STEPS_A_CALL", 20_000)
    code = f"local text = (' a'):rep(%d) for round = 1, 50 do {call} end return 'done'"
    assert run(code % 5) == "done"
    assert run(code % 50_000) is None


def test_a_batch_of_titles():
    code = """local titles = mw.title.newBatch({ 'M', '[', 'none' }, 'Module'):lookupExistence():getTitles()
        return titles[1].exists, tostring(titles[2]), titles[3].exists, titles[3].prefixedText"""
    assert run(code) == "truenilfalseModule:None"


def test_the_namespace_of_the_current_title_does_not_read_the_page(asked):
    code = """local title = mw.title.getCurrentTitle()
        return title.namespace, title.nsText, title:inNamespace(0), title.isTalkPage, title.isSubpage, title.exists,
            title.subjectPageTitle.isContentPage, title.contentModel, title == mw.title.new('Talk:A')"""
    assert run(code) == "0truefalsefalsetruetruewikitextfalse"
    assert asked == []


def test_the_name_of_the_current_title_is_read_by_each_call(asked):
    wiki = wiki_with("return mw.title.getCurrentTitle().text")
    for _ in range(2):
        asked.clear()
        assert expanded(CALL, wiki) == TITLE
        assert "current_title" in asked


@pytest.mark.parametrize(
    ("code", "result", "is_look_up"),
    [
        ("type(mw.wikibase), mw.wikibase.entity.claimRanks.RANK_NORMAL", "table1", False),
        ("mw.wikibase.isValidEntityId('Q42'), mw.wikibase.isValidEntityId('Q0')", "truefalse", False),
        (
            "mw.wikibase.getGlobalSiteId(), mw.wikibase.getEntityUrl('p1')",
            "enwikihttps://www.wikidata.org/wiki/Property:P1",
            False,
        ),
        ("#mw.wikibase.getBestStatements(nil, 'P1')", "0", True),
        ("tostring(mw.wikibase.getLabel('Q42'))", "nil", True),
        ("mw.wikibase.entityExists('Q42')", "false", True),
    ],
)
def test_only_a_look_up_counts_as_asking_wikidata(asked, code, result, is_look_up):
    assert run(f"return {code}") == result
    assert ("ask_wikidata" in asked) == is_look_up


def test_no_table_is_shared_between_calls():
    code = """
        local seen, marked = {}, 0
        local function mark(value)
            if type(value) ~= 'table' or seen[value] or #seen > 3000 then return end
            seen[value], seen[#seen + 1] = true, true
            marked = marked + (rawget(value, 'mark') and 1 or 0)
            for _, item in pairs(value) do
                if type(item) ~= 'table' or not item.prefixedText then mark(item) end
            end
            mark(getmetatable(value))
            rawset(value, 'mark', true)
        end
        mark { %s }
        return marked, ' of ', #seen
    """
    results = "mw.language.getFallbacksFor('ami'), mw.language.fetchLanguageNames(), mw.site.interwikiMap()"
    more = "mw.hash.listAlgorithms(), mw.message.numParam(1), mw.wikibase.getAllStatements(), require('ustring')"
    reached = ", ".join([*LIBRARIES, *(f"{{ getmetatable({made}), {made} }}" for made in OBJECTS), results, more])
    wiki = wiki_with(code % reached)
    for number in range(2):
        marked, seen = map(int, expanded(f"{{{{#invoke:M|f|{number}}}}}", wiki).split(" of "))
        assert marked == 0
        assert 200 < seen < 3000


@pytest.mark.parametrize(
    "write",
    [
        "getmetatable(mw.site).__index(data, 'stats')",
        "getmetatable(mw.site.namespaces).__index(data, 0)",
        "getmetatable(mw.title.new('A')).__newindex(data, 'a', 1)",
        "getmetatable(mw.uri.new('/')).__newindex(data, 'a', 1)",
        "getmetatable(mw.uri.parseQueryString('')).__newindex(data, 'a', 1)",
        "require('strict') getmetatable(_G).__newindex(data, 'arg', 1)",
        "rawset(data, 'node', type) getmetatable(mw.html.create().tag(data, 'b')).__index.a = 1",
    ],
)
def test_a_library_cannot_be_made_to_change_shared_data(write):
    code = f"""local data = mw.loadData('Module:Data')
        local is_clean = next(data) == nil and data.a == nil
        pcall(function() {write} end)
        return is_clean"""
    assert expanded("{{#invoke:M|f|1}} {{#invoke:M|f|2}}", wiki_with(code, Data="return {}")) == "true true"
