"""The parser functions where MediaWiki 1.43 cannot be asked: newer ones, the present moment, and hostile arguments."""

from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from function_calls import DATES, NUMBERS, SHIFTS, TIMES, TITLES
from open_wikipedia import to_text
from open_wikipedia.errors import TemplateError
from open_wikipedia.expansion import functions, variables
from open_wikipedia.expansion.context import Context, PageFacts
from open_wikipedia.expansion.library import MappingLibrary
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.markers import GAP, hold
from open_wikipedia.wikis.dates import written_date
from open_wikipedia.wikis.language import language
from open_wikipedia.wikis.site import site

NOW = datetime(2026, 12, 31, 23, 30, 5, tzinfo=UTC)
PAGES = {":Rome": "Città", ":Ostia": "a", "MediaWiki:Many": "$1" * 1000}


def context(code="en"):
    wiki = Wiki(site(code), MappingLibrary(site(code), PAGES), NOW)
    made = Context(wiki, PageFacts("Rome", 7, "2020-06-30T22:30:00Z"), lambda _, text: text)
    made.steps = 10**9
    return made


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("{{#isbn:0-306-40615-2}}", "ISBN 0-306-40615-2"),
        ("{{#interwikilink:wikt|aqua|water}} {{#interwikilink:wikt|aqua}}", "water wikt:aqua"),
        ("{{#contentmodel}} {{#contentmodel:canonical|Module:A}}", "wikitext Scribunto"),
        ("{{#language:fr|de}} {{#language:de|zh-tw}} {{#language:fr|no such}}", "Französisch 德文 français"),
        ("{{#commaseparatedlist:a||b}} {{int:lang}} {{bidi:a}}", "a, b en a"),
        ("{{#special:search/a}} {{#speciale:a b}}", "Special:Search/a Special:A_b"),
        ("{{#formatdate:-0043-03-15|dmy}}", "15 March 44 BC"),
        ("a {{int:loop}} {{int:no such message}} b", "a b"),
    ],
)
def test_text(wikitext, text):
    assert to_text(wikitext, "en", templates={"MediaWiki:Loop": "{{int:loop}}"}) == text


@pytest.mark.parametrize(
    ("word", "value"),
    [
        ("currenttimestamp", "20261231233005"),
        ("localtimestamp", "20270101003005"),
        ("localtime", "00:30"),
        ("currentweek", "53"),
        ("localdayname", "Freitag"),
        ("revisiontimestamp", "20200701003000"),
        ("revisionmonth", "07"),
        ("revisionday", "1"),
        ("revisionsize", "6"),
        ("pageid", "7"),
    ],
)
def test_variables_of_the_moment_and_the_revision(word, value):
    assert variables.value(context("de"), word) == value


def test_a_page_id_is_known_only_of_the_page_itself():
    assert [functions.call_eager(context(), "pageid", [name]) for name in ("rome", "Ostia", "Veii")] == ["7", GAP, "0"]


@pytest.mark.parametrize(
    ("date", "written"),
    [
        ("", "2026-12-31 23:30"),
        ("1850", "1850-12-31 00:00"),
        ("5 March", "2026-03-05 00:00"),
        ("10:20", "2026-12-31 10:20"),
        ("+1 hour", "2027-01-01 00:30"),
        ("tomorrow", "2027-01-01 00:00"),
    ],
)
def test_what_a_date_leaves_open_comes_from_now(date, written):
    assert written_date("Y-m-d H:i", date, lambda: NOW, language("en")) == written


def test_a_whole_date_needs_no_now():
    assert written_date("Y", "5 March 1850 +1 year", pytest.fail, language("en")) == "1851"


def test_the_page_is_read_only_where_the_answer_depends_on_it():
    def reads(ask):
        asked = context()
        ask(asked)
        return asked.notes.read_page

    readers = {word for word in variables.NAMES if reads(lambda asked, word=word: variables.value(asked, word))}
    own = {word for word in variables.NAMES if "pagename" in word or word.startswith(("revision", "pageid"))}
    assert readers == own - {"revisionid", "revisionuser"}
    for word, *arguments in ("pagename", "a"), ("rel2abs", "a/b"), ("time", "Y"), ("pagesize", "Rome"):
        assert not reads(lambda asked, word=word, arguments=arguments: functions.call_eager(asked, word, arguments))


PIECES = [
    *(*DATES, *TIMES, *SHIFTS, *NUMBERS, *TITLES),
    *"xiY xjF xmj xhU xrU xtY c T genitive R fa ru ksh Many \\ \\1 ~ ( ^ round mod trunc @ \0 \ud800 ² ٣ İ ſ".split(),
    *("9" * 5000, "1e999999999999999999999", "0001-01-01", "Europe/", hold("nowiki", "a"), "\x7f", GAP),
]
ARGUMENT = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=3).map(" ".join)


@settings(max_examples=200)
@given(st.sampled_from(["en", "fa", "fi", "ksh", "es"]), st.lists(ARGUMENT, min_size=1, max_size=4))
def test_no_argument_raises_anything_but_a_template_error(code, arguments):
    asked = context(code)
    for word in functions.PREFIXES:
        with suppress(TemplateError):
            assert isinstance(functions.call_eager(asked, word, arguments), str)


@pytest.mark.parametrize(
    ("word", "arguments"),
    [
        ("time", ["Y" * 6001]),
        ("time", ["Y", "+1 day " * 100]),
        ("int", ["Many", "a" * 10_000]),
        ("expr", ["-" * 101 + "1"]),
    ],
)
def test_too_much_is_refused(word, arguments):
    with pytest.raises(TemplateError):
        functions.call_eager(context(), word, arguments)
