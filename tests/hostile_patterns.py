"""Each pattern is what is repeated, and what is then repeated as often to close it."""

TEMPLATES = {"t": "({{{1}}})", "Module:m": "return { f = function(frame) return frame.args[1] end }"}
EVERY_PASS = "{|\n|}\n{{x}} __TOC__ <b>&amp;</b> -{a}- [a] <poem>a</poem> <blockquote></blockquote>"  # none is skipped
_NESTED = {
    "templates": ("{{t|", "}}"),
    "parameters": ("{{{a|", "}}}"),
    "conditions": ("{{#if:a|", "}}"),
    "braces": ("{", "}"),
    "links": ("[[a|", "]]"),
    "brackets": ("[", "]"),
    "files": ("[[File:a|thumb|", "]]"),
    "external links": ("[http://a.b c ", "]"),
    "tables": ("\n{|\n|a", "\n|}"),
    "HTML tables": ("<table><tr><td>a", "</table>"),
    "divs": ("<div>a", "</div>"),
    "hidden spans": ('<span class="noprint">a', "</span>"),
    "superscripts": ("<sup>[a", "]</sup>"),
    "bold tags": ("<b>a<i>", "</i></b>"),
    "quotations": ("<blockquote>a", "</blockquote>"),
    "footnotes": ("<ref>a", "</ref>"),
    "nowiki": ("<nowiki>a", "</nowiki>"),
    "poems": ("<poem>a\n", "</poem>"),
    "comments": ("<!--a", "-->"),
    "converter rules": ("-{a", "}-"),
    "tags": ("<ref <a ", ">"),
    "gaps": ("({{x}}, ", ")"),
}
PATTERNS = {
    **{f"nested {name}": pair for name, pair in _NESTED.items()},
    **{f"unclosed {name}": (pair[0], "") for name, pair in _NESTED.items()},
    **{f"unopened {name}": (pair[1], "") for name, pair in _NESTED.items()},
    **{f"many {name}": ("".join(pair), "") for name, pair in _NESTED.items()},
    **{
        repr(unit): (unit, "")
        for unit in [
            *"' = : ; * & _ | a".split(),
            *(
                " ",
                "\n",
                "'''a''",
                "''a''b ",
                "\n==a==",
                "\n;a:",
                "\n*a",
                "\n <!--a--> ",
                "<!--a--> ",
                "&#1",
                "\n{{x}}",
                "\n{{t|a}}",
            ),
            *(
                "{{#invoke:m|f|a}}",
                "{{#expr:(1+",
                "{{t|[[",
                "{{t|-{",
                "{{t|\n=",
                "[[Category:a]] ",
                "http://a",
                "{{x}}\n|-",
                "<br>",
            ),
        ]
    },
    **{
        f"one long {name}": (unit, "", start, end)
        for name, (start, unit, end) in {
            "call": ("{{t", "|a", "}}"),
            "name": ("{{", "msg:", "}}"),
            "switch": ("{{#switch:z", "|a=b", "}}"),
            "expression": ("{{#expr:", "1+", "1}}"),
            "number": ("{{formatnum:", "1", "}}"),
            "attribute": ("<div ", "class=a ", ">b</div>"),
            "row": ("{|\n|", "colspan=99 rowspan=99|a||", "\n|}"),
            "table": ("{|\n", "|colspan=99 rowspan=99|a\n|-\n", "|}"),
            "term": (";", "[http://a ", ":"),
            "rule": ("-{", "a;b=>", "}-"),
            "caption": ("[[File:a", "| ", "]]"),
        }.items()
    },
}


def hostile_page(name, size):
    opening, closing, start, end = (*PATTERNS[name], "", "")[:4]
    count = size // len(opening + closing)
    return f"Kept.\n\n{EVERY_PASS}\n{start}{opening * count}{closing * count}{end}"
