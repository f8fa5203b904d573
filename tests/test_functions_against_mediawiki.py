"""The lines of cases/expansion.txt and the calls of function_calls.py must come out as it does
from a real MediaWiki."""

import re
from contextlib import contextmanager
from functools import partial

import pytest

from differential import asker, cases, expanded, expanded_by, our_wiki
from function_calls import KINDS
from mediawiki import MediaWiki
from open_wikipedia.markup.markers import GAP
from open_wikipedia.wikis.language import language
from open_wikipedia.wikis.site import site
from support import export, page

BETWEEN = " ¶ "
ERROR = re.compile(r'<strong class="error">.*?</strong>')
MISSING = re.compile(r"\[\[:(?:Template|Vorlage):[^\]]*\]\]|\{\{\w+:[^{}]*\}\}")
PAGES = {
    "Template:Long": "é" * 600,
    "MediaWiki:Own": "own $1 $2 {{echo|b}}",
    "Template:Echo": "{{{1}}}",
    "Template:Default": "{{{1|one}}}/{{{x|{{{y|a=b|c}}}}}}",
    "Template:Parts": "a<noinclude>b</noinclude><includeonly>c</includeonly>\n<!-- d -->\ne<noinclude>f",
    "Template:Only": "a<onlyinclude>b</onlyinclude>c<onlyinclude>d</onlyinclude>",
    "Template:Alias": "#REDIRECT [[Template:Echo]]",
    ":Other": "other<noinclude> page</noinclude>",
}


SETTINGS = """
$wgScript = '/w/index.php';
$wgLocaltimezone = '%s';
$wgScribuntoEngineConf['luasandbox']['maxLangCacheSize'] = 100;
$wgMessagesDirs = [ 'core' => "$IP/languages/i18n" ];
"""
LANGUAGES = "bn bs de dsb es fa fi fo ga he hu hy hyw ka kk km ksh ku la lzh mn nb os pl rsk ru sl sv tr tyv uk".split()
WORDS = """*ия ия Suomi Pariis kylä Omawiki Wikipedia Roma Communia forum ratio civitas Википедия
    Викисловарь Викиучебник русский
    иврит урду Вікіпедія українська Вікіцитати ვიკიპედია ויקיפדיה הבית толь Oslo NRK Wîkî 21 Ամերիկա գիրք кітап көл адам
    әке кітабы ном хөл суг Ирыстон бæстæтæ къу дау""".split()
CASES = """genitive dative accusative locative ablative instrumental partitive inessive illative
    prepositional comitative
    allative languagegen languageadverb prefixed ნათესაობითი oblique lokatiw orodnik rol directive2
    dc21 dc51 ainmlae b""".split()


@contextmanager
def served(folder, code):
    wiki = MediaWiki(folder, code, SETTINGS % site(code).time_zone)
    wiki.sql("INSERT INTO interwiki VALUES ('nl', 'https://nl.wikipedia.org/wiki/$1', '', '', 1, 0)")
    wiki.load(export([page(n, name.lstrip(":"), text) for n, (name, text) in enumerate(PAGES.items(), 1)], code))
    with wiki.served() as url:
        yield asker(url)


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with served(tmp_path_factory.mktemp("wiki"), "en") as ask:
        yield ask


@pytest.fixture(scope="module")
def ours():
    return our_wiki(PAGES)


@pytest.mark.parametrize("wikitext", cases("expansion"))
def test_expansion(ask, ours, wikitext):
    assert expanded(wikitext, ours) == expanded_by(ask, wikitext)


def answers(expand, calls):
    """Errors are alike whatever their words, and so are calls of what does not exist."""
    text = ERROR.sub("error", expand(BETWEEN.join(calls)))
    return dict(zip(calls, MISSING.sub(GAP, text).split(BETWEEN), strict=True))


def differences(ask, ours, calls):
    theirs, own = answers(partial(expanded_by, ask), calls), answers(partial(expanded, wiki=ours), calls)
    return {call: (own[call], answer) for call, answer in theirs.items() if own[call] != answer}


@pytest.mark.parametrize("kind", KINDS)
def test_functions(ask, ours, kind):
    assert differences(ask, ours, KINDS[kind]) == {}


def test_functions_in_another_language_and_time_zone(tmp_path):
    with served(tmp_path / "wiki", "de") as ask:
        for kind in "numbers", "plurals", "date codes", "messages", "reordered dates", "dates in other languages":
            assert differences(ask, our_wiki(PAGES, "de"), KINDS[kind]) == {}
        local_names = [
            "{{ZAHLENFORMAT:1234.5}}",
            "{{#DATUMSFORMAT:5 März 2009|mdy}}",
            "{{NACHRICHT:and}}",
            "{{#SPRACHE}}",
        ]
        assert differences(ask, our_wiki(PAGES, "de"), local_names) == {}


@pytest.mark.parametrize("code", LANGUAGES)
def test_numbers_and_grammar_of_a_language(ask, code):
    names = language(code)
    numbers, counts = ["1234", "12345", "-1234567.25", "0.5"], ["0", "1", "2", "5", "11", "21", "1.5"]
    expected = {
        **{f"formatNum({number})": names.format_number(number) for number in numbers},
        **{f"plural({count}, 'a', 'b', 'c', 'd')": names.plural(count, list("abcd")) for count in counts},
        **{f"grammar('{case}', '{word}')": names.grammar(word, case) for case in CASES for word in [*WORDS, "an Luan"]},
        "ucfirst('ia')": names.upper_first("ia"),
        "lcfirst('IA')": names.lower_first("IA"),
    }
    module = f"local l = mw.language.new('{code}') return {{ {', '.join(f'l:{call}' for call in expected)} }}"
    reply = ask(
        action="scribunto-console", title="Module:X", content=module, question="=table.concat(p, '|')", token="+\\"
    )
    assert expected == dict(zip(expected, reply["return"].split("|"), strict=True))
