"""Calls of the parser functions that take text, usual and odd, by kind. Each is compared with MediaWiki's answer."""

import random
from itertools import product


def calls(names, *arguments):
    return [f"{{{{{name}:{'|'.join(given)}}}}}" for name in names.split() for given in product(*arguments)]


def split(text):
    return text.split("|")


def expression(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice("0 1 2 3 7 10 0.5 1.005 2.5 .1 99.995 1234.5678 1e15 1e308 9007199254740993 pi e".split())
    if chance.random() < 0.3:
        unary = chance.choice("- + not abs trunc floor ceil sqrt ln exp sin cos atan asin".split())
        return f"{unary} {expression(chance, depth - 1)}"
    binary = chance.choice("+ - * / ^ e mod fmod div round round = <> < >= and or".split())
    form = chance.choice(["{} {} {}", "({} {} {})"])
    return form.format(expression(chance, depth - 1), binary, expression(chance, depth - 1))


def expressions(count):
    chance = random.Random(count)
    return [expression(chance, 3) for _ in range(count)]


TITLES = split(
    "|a|a b_c|:a|::a|é/b|talk:a/b/c|Talk:/a|Talk:a/|Talk://a/b|User talk:x|File:a/b.png|Image:a|Media:a|Special:a/b|"
    "Template:|Help : a|Talk:File:a|Talk:nl:a|a#b|#b|a%20b|a%b|a&amp;b|a&x;|a&#91;|./a|a/../b|a/..|"
    "..|...|a~~~|~a~|a=b;c|"
    "*a|-a|+a|a!!b|a://b|mailto:a|'a'|\"a\"|a\u200eb|a\xa0b|e\u0301|ǆ|ა|nl:a/b|nl:Talk:a|nl:|Module:a/b|a?b|"
    f"{'a' * 255}|{'a' * 256}|{'é' * 128}"
)
NAME_PARTS = """PAGENAME FULLPAGENAME SUBPAGENAME BASEPAGENAME ROOTPAGENAME TALKPAGENAME SUBJECTPAGENAME NAMESPACE
    TALKSPACE SUBJECTSPACE"""
VARIABLES = f"""{NAME_PARTS} PAGENAMEE TALKPAGENAMEE NAMESPACENUMBER #dir #bcp47 #language SITENAME SERVER SERVERNAME
    ARTICLEPATH CONTENTLANGUAGE PAGELANGUAGE USERLANGUAGE DIRECTIONMARK ! = CURRENTYEAR CURRENTMONTH CURRENTMONTH1
    LOCALMONTHNAME LOCALMONTHABBREV CURRENTYEAR:a"""
NUMBERS = split(
    "|0|-0|-0.0|7|007|0001234|1234|12345|-1234567.891|+1234|1234.|.5|-.5|1.2.3|1e5|1.23456e2|1E-7|1e400|1,234|1 234|"
    "12345678901234567890|0.12345678901234567890|123456789.123456789|about 12345 or -6789 m|"
    "1990-2000|5e|−5|NAN|INF|-INF|∞"
)
DATES = split(
    "5 March 1850|March 5, 1850|Mar 1850|5.3.1850|3/5/1850|1850-3|18500305|20010203040506|1850/03/05|5th Sept 1850|"
    "850-3-5|0000-02-29|0000-01-01|9999-12-31|-0044-03-15|+12020-01-01|44|12345|1850 March|"
    "1850 March 5|5 May 45|5 May 845|"
    "May 845|5 V 1850|1850-00-00|1850-02-31|1850-13-01|1850-01-32|00-01-01|2006.197|2006-W27|2004-W53-0|May-09-78|"
    "78-Dec-22|30.6.08 10:00|July 1st, 2008|May.17,1990|5 March, 1850|1850–1851|spring 1850|5 mars 1850|[[1850]]|?|"
    "10/Oct/2000:13:55:36 -0700|2008:08:07 18:11:31|20080701T22:38:07|2008-7-1T9:3:37|2008-07-01T22:35:17.03+08:00|"
    "Tue, 05 Mar 2002 10:00:00 +0100|10:00, 5 March 2002 (UTC)|@86400|@-86400|+1850-00-00T00:00:00Z|13/5/2020|1850年"
)
TIMES = split(
    "10:20|3pm|12 am|3:04 p.m.|T10|10.20|24:00|25:00|23:59:60|noon|1020|102030|10:20 -0530|10:20+2|10:20 EST|"
    "10:20 CEST|10:20 Europe/Paris|10:20 Europe/Nowhere|10:20Z|GMT+1|10:20 11:30"
)
SHIFTS = split(
    "+1 day|- 2 weeks|1 month|-13 months|3 days ago|+1 week 2 days|next month|last year|next week|this week|monday|"
    "next monday|last friday|sunday this week|first day of|last day of next month|first monday of|last friday of|"
    "third tue of next month|tomorrow|+3 weekdays|-7 weekdays|+36 hours|1 fortnight|--2 days|"
    "+8000 years|-2001 years|+ days"
)
DAYS = [
    f"{year}-{day}"
    for year in (1700, 1873, 1912, 1926, 1940, 1989, 2008, 2019, 2024, 2025)
    for day in ("01-07", "02-29", "03-20", "07-30", "09-30", "12-25")
]

KINDS = {
    "expressions": calls("#expr", expressions(600)),
    "odd expressions": calls(
        "#expr",
        split(
            "|()|(())|(|)|1)|(1|1 2|1+|*2|2(3)|()+1|2*(1+)|.|1..2|e e e|1e|1 E 2|PI|pie|a|1,5|²|1!2|"
            "1=>2|2&minus;1|1&lt;2|"
            "-(1<0)|-trunc 1e15|trunc 1e19|trunc 2^trunc 62|trunc 2^trunc 63|trunc 6/trunc 3*trunc 1e15|1e400 mod 3|"
            f"1e400-1e400|floor 1e400|0^-1|(-8)^(1/3)|5 round 400|5 round -400|1 fmod 0|{'(' * 100}1{')' * 100}|"
            f"{'(' * 102}1{')' * 102}|{'1+' * 500}1"
        ),
    ),
    "name parts": calls(f"{NAME_PARTS} NAMESPACENUMBER", TITLES),
    "escaped name parts": calls(" ".join(f"{name}E" for name in NAME_PARTS.split()), TITLES),
    "variables": [f"{{{{{name}}}}}" for name in VARIABLES.split()],
    "title parts": calls(
        "#titleparts", [*TITLES[:12], "a/b/c/d", "a/" * 30], split("|1|-1|2x|1e1|-9"), split("|2|-1|9")
    ),
    "paths": calls("#rel2abs", split("|.|..|/|/a|./a|../a|../../../a|a/./b//c/|a/../..|..a|a /"), split("|x|x/y")),
    "addresses": calls("localurl fullurl canonicalurle", [title for title in TITLES if title != "#b"], ["a=b&c"])
    + calls("fullurl localurl", ["a b#c d", "nl:a#b", "Media:a"]),
    "namespaces": calls("ns nse", split("|0|1|-1|-2|3|10|99|828|4x|talk|USER_TALK|image|project|nothing")),
    "encodings": calls(
        "urlencode",
        ["a b/é~*'()+&:;@$!,", "a<nowiki>b</nowiki>", "a<pre>b</pre><poem>c</poem><ref>d</ref>e"],
        split("|WIKI|path|QUERY|x"),
    )
    + calls(
        "anchorencode",
        split(
            "|a  b_c|'''a''' ''b''|l'a|[[a]] [[:b]]|[http://a.b c d]|<b>a</b>|a&amp;b|&lt;|%20 %|"
            '{a}|ISBN 1|http://a|é#"'
        ),
    ),
    "numbers": calls("formatnum", NUMBERS, split("|R|NOSEP|nosep|r")),
    "plurals": calls("plural", [*NUMBERS, "1", "1.0", "01", "1x"], ["a|b", "0=c|7=d|a|b", "x1=c|a", "a=b|c", ""]),
    "padding": calls(
        "padleft padright",
        ["", "é"],
        split("|3|-1|3.9|1e1|x|501|99999999999999999999"),
        ["", "xyz", "<nowiki>a</nowiki>"],
    ),
    "cases": calls("lc uc lcfirst ucfirst", split("|àB|ÀB|İı|ǆa|ა|1a|aß")),
    "genders": calls("gender #FORMAL", ["", "Nobody"], ["a", "a|b", "a|b|", "a|b|c"]),
    "languages": calls(
        "#language #bcp47 #dir", split("|de|DE|he|sr-ec|zh-yue|zh-tw|simple|en-gb|kk-arab|x-ab-cd|a-bc-defg|zzz")
    )
    + calls("#dir", split("kk-Arab-CN|he|sr-Cyrl"), ["bcp47"]),
    "messages": calls(
        "int",
        split("and|Comma-separator|parentheses|brackets|january|may_long|may|March-gen|sun|percent|Own"),
        ["", "a"],
    )
    + calls("int", ["duration-days"], ["1", "2"]),
    "sizes": calls("PAGESIZE", split("Other|other|Template:Long|Nothing||a[b"), ["", "R"])
    + calls("PAGEID REVISIONID REVISIONYEAR", ["Nothing", "", "a[b"]),
    "dates": calls("#time", ["c"], [*DATES, *(f"1 May 2001 {time}" for time in TIMES)]),
    "shifted dates": calls(
        "#time", ["c"], [f"{day} {shift}" for day in ("2001-01-31", "3 Jan 2021 10:00") for shift in SHIFTS]
    ),
    "date codes": calls(
        "#time #timel",
        ["YyLnmMFxgjdzDlNwWot gGhHisaA", "U c r e I O P T Z", 'xrY xrxnj j xNxrj xN xhY xhj xx xq "a" \\Y \\', '"Y x'],
        ["2004-07-15 13:46:40", "2021-01-03", "0000-03-01 12:00", "5000-01-16"],
    ),
    "calendars": calls(
        "#time", ["xij xiF xin xiY xiy xit xiz", "xmj xmF xmn xmY", "xjj xjF xjx xjn xjt xhxjY", "xkY xoY xtY"], DAYS
    )
    + calls("#time", ["xmj xmn xmY"], ["0700-02-28", "1100-03-01", "1582-10-04", "1582-10-15"]),
    "dates in other languages": calls("#time", ["j F xg l xiF xjF Y"], ["2001-05-01"], split("de|ru|fa|he|zz|DE"))
    + calls("#timef #timefl", ["2001-05-01 22:30"], split("|date|time|both|pretty|other"), split("|de|fa")),
    "reordered dates": calls(
        "#formatdate",
        split(
            "2009-03-25|-0044-03-15|0000-01-01|25 March 2009|mar 05, 2009|2009 March 25|"
            "2009, 5 March|5 March|March 5|15 March 44 BC|soon"
        ),
        split("|dmy|mdy|ymd|ISO 8601|ydm"),
    ),
}
