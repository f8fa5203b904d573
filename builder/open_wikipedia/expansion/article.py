"""An article's own calls: render those that can reach running text, and leave out the rest."""

import re
from functools import lru_cache

from open_wikipedia.expansion import braces
from open_wikipedia.expansion.braces import Call, Nodes, Parameter
from open_wikipedia.expansion.conditions import ERROR_ELEMENT
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.expanded import Expanded, Made
from open_wikipedia.expansion.expansion import LONGEST_RESULT, Expansion, vocabulary
from open_wikipedia.expansion.frame import SPACE
from open_wikipedia.expansion.notices import STARTS_A_BLOCK, Appearance
from open_wikipedia.expansion.survey import Verdict, survey
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup import tables
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.markup.markers import BREAK, GAP, SHOWN, without_reserved
from open_wikipedia.markup.parser import Markup

Node = str | Call | Parameter | re.Match[str]
MISSING = Verdict(stand_in=GAP)
NOT_A_TEMPLATE = Verdict()
BLANK = " \t" + SHOWN
ENDS_LINE = re.compile(r"[ \t\x01]*+(?:\n|\Z|\[\[[^\[\]:]{1,30}:)")


class ArticleExpander:
    """With `keeps_tables`, the calls inside an article's tables are rendered too."""

    def __init__(self, wiki: Wiki, *, keeps_tables: bool, shortcuts: bool) -> None:
        self._wiki = wiki
        self._keeps_tables = keeps_tables
        self._plain, self._marked = Markup(wiki.site), Markup(wiki.site, marks=True)
        self._verdict = lru_cache(100_000)(self._judge)

    def _judge(self, written: str) -> tuple[str, Verdict]:
        """The name that a call is counted under if it fails, and what is known of all such calls."""
        name = written.strip(SPACE)
        title = self._wiki.template_title(name) if vocabulary(self._wiki.site).is_template(name) else None
        if title is None:
            return name.partition(":")[0], NOT_A_TEMPLATE
        definition = self._wiki.definition(title)
        verdict = survey(self._wiki, definition, self._plain, self._marked) if definition else MISSING
        return self._wiki.template_name(title), verdict

    def expand(self, wikitext: str, page: PageFacts, *, thorough: bool = False) -> Expanded:
        """A `thorough` expansion gives the same text, but runs every call, those in footnotes too."""
        text = "\n" + strip_tags(without_reserved(wikitext))
        expansion = Expansion(self._wiki, page)
        made, calls = [], text.count("{{")
        if thorough:
            other = Expansion(self._wiki, page)
            for node in braces.split(text, lazily=True):
                if isinstance(node, re.Match):
                    made.append(Made(self._verdict(node[1])[0], node[0], other.expand_top(braces.parse(node[0])) or ""))
        text = self._expand_text(text, expansion) if "{" in text else text
        failures = expansion.failures if self._wiki.library else []
        return Expanded(text, calls, [("failed", name) for name in failures], len(failures), made, "", None, None)

    def _expand_text(self, text: str, expansion: Expansion) -> str:
        nodes = braces.split(text, lazily=True)
        if not self._keeps_tables:
            expanded, open_tables = self._expand(nodes, expansion, skip_in_tables=True)
            if not open_tables:
                return expanded
            expansion.failures.clear()  # a table that is never closed gives back some of its text
        return self._expand(nodes, expansion, skip_in_tables=False)[0]

    def _expand(self, nodes: list[Node], expansion: Expansion, *, skip_in_tables: bool) -> tuple[str, int]:
        pieces = []
        open_tables = skipped = rendered_size = 0
        line_is_empty = True
        for index, node in enumerate(nodes):
            if isinstance(node, str):
                piece = node
                if (last := node[-1:]) in BLANK:
                    last = node.rstrip(BLANK)[-1:]
                line_is_empty = last == "\n" or (line_is_empty and not last)
            else:
                written = node[1] if isinstance(node, re.Match) else node.name if isinstance(node, Call) else None
                name, verdict = self._verdict(written) if isinstance(written, str) else ("", NOT_A_TEMPLATE)
                if open_tables and skip_in_tables and (verdict.leaves_tables_alone or verdict is MISSING):
                    skipped += 1
                    pieces.append(SHOWN)
                    continue
                if verdict is MISSING:
                    pieces.append(expansion.fail(name))
                    continue
                following = nodes[index + 1] if index + 1 < len(nodes) else ""
                ends_line = not isinstance(following, str) or bool(ENDS_LINE.match(following))
                alone = line_is_empty and ends_line and not open_tables
                if verdict.stand_in is not None and (
                    line_is_empty or ends_line or verdict.stands_apart or verdict.stand_in in ("", SHOWN)
                ):
                    pieces.append(verdict.stand_in)
                    continue
                if verdict.is_notice and (alone or (verdict.stands_apart and not open_tables)):
                    pieces.append(BREAK)
                    continue
                piece = self._render(node, name, expansion, alone=alone, in_table=open_tables > 0)
                rendered_size += len(piece)
                if rendered_size > LONGEST_RESULT:
                    piece = expansion.fail(name)
                line_is_empty = line_is_empty and piece in ("", BREAK, GAP, SHOWN)
            if "{" in piece or "}" in piece or ("<" in piece and tables.HTML_TABLE.search(piece)):
                starts_line = pieces and pieces[-1].endswith("\n") and not isinstance(node, str)
                for edge in tables.edges("\n" + piece if starts_line else piece):
                    open_tables = max(open_tables + edge, 0)
            pieces.append(piece)
        return "".join(pieces), skipped and open_tables

    def _render(
        self, node: Call | Parameter | re.Match[str], name: str, expansion: Expansion, *, alone: bool, in_table: bool
    ) -> str:
        if name and expansion.is_exhausted:
            return expansion.fail(name)
        nodes: Nodes = braces.parse_match(node) if isinstance(node, re.Match) else [node]
        name = name or _written_name(nodes)
        expansion.asked_wikidata = False
        output = expansion.expand_top(nodes)
        if output is None:
            return expansion.fail(name)
        if not output:
            return expansion.fail(name) if expansion.asked_wikidata else ""
        if "error" in output and ERROR_ELEMENT.search(output):
            expansion.fail(name)
        if in_table:
            return output
        placed = "\n" + output if alone else output
        if "{|" in output or "<table" in output:
            if not tables.is_balanced("\n" + output):
                return output
            # A table that one call makes whole is a box, in every edition.
            output = placed = tables.replace_tables("\n" + output, tables.remove)
        if (alone or STARTS_A_BLOCK.match(output)) and self._is_notice(placed, nodes):
            return BREAK
        return output

    def _is_notice(self, output: str, nodes: Nodes) -> bool:
        looks = Appearance(output, self._marked.parse(output))
        return not looks.has_heading and looks.is_notice(_argument_text(nodes))


def _written_name(nodes: Nodes) -> str:
    name = nodes[0].name if isinstance(nodes[0], Call) else ""
    start = name if isinstance(name, str) else name[0] if isinstance(name[0], str) else ""
    return start.strip(SPACE).partition(":")[0] or "(computed name)"


def _argument_text(nodes: Nodes) -> str:
    """All that the article passes to a call, and to the calls in its arguments."""
    pieces, pending = [], [nodes]
    while pending:
        current = pending.pop()
        for node in [current] if isinstance(current, str) else current:
            if isinstance(node, str):
                pieces.append(node)
            elif isinstance(node, Call):
                pending += [part.value for part in node.parts]
                if isinstance(node.name, str):
                    pieces.append(node.name.partition(":")[2])
    return " ".join(pieces)
