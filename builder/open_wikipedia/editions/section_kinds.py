"""Which sections are an article's apparatus, by what they hold, where they stand, and the wiki's habits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from statistics import median
from typing import NamedTuple

from open_wikipedia.editions.contents import Content, content_of, lists_own_works
from open_wikipedia.editions.sections import Kind, Section

Habits = Mapping[str, Kind]  # what a heading that recurs in a wiki stands for

KIND_OF_CONTENT: dict[Content, Kind] = {
    Content.FOOTNOTES: "references",
    Content.CITATIONS: "references",
    Content.ARTICLES: "see-also",
    Content.OTHER_SITES: "external-links",
}
ENDS_NO_ARTICLE = (Content.PROSE, Content.WORKS)
FEWEST_USES = 3
MOST, NEARLY_ALL = 0.6, 0.8  # shares of a heading's uses
NOW_AND_THEN = 0.03  # so often, a bibliography stands behind other apparatus; a list of the subject's works hardly ever
RARE = 0.1  # of the uses of the usual heading
SAME_WORDS = 0.85  # the likeness of two spellings
LONGEST_SEE_ALSO = 9  # links, as a rule; a district's towns are more


class Use(NamedTuple):
    """One section, as evidence of what its heading stands for."""

    heading: str
    content: Content
    size: int  # in blocks


def heading_key(section: Section) -> str:
    return section.heading.casefold().strip(" :：.")


def uses_of(sections: list[Section]) -> list[Use]:
    return [Use(heading_key(section), content_of(section.blocks), len(section.blocks)) for section in sections[1:]]


def learn_habits(pages: list[list[Use]]) -> dict[str, Kind]:
    """Links and footnotes speak for themselves. Citations are then told from works by where they stand.

    Another spelling of a heading stands for the same.
    """
    habits = _habits(_places(pages, _habits(_places(pages, {}))))
    apparatus = [heading for heading, kind in habits.items() if kind != "body"]
    others = {use.heading for uses in pages for use in uses if use.content in KIND_OF_CONTENT}.difference(apparatus)
    alike = ((heading, get_close_matches(heading, apparatus, 1, SAME_WORDS)) for heading in sorted(others))
    return habits | {heading: habits[usual[0]] for heading, usual in alike if usual}


class _Place(NamedTuple):
    use: Use
    is_closing: bool  # no prose and no list of works comes after it
    is_behind: bool  # apparatus comes before it


def _places(pages: Iterable[list[Use]], habits: Habits) -> dict[str, list[_Place]]:
    """Each recurring heading's uses that hold anything."""
    places = defaultdict(list)
    for uses in pages:
        body = [habits.get(use.heading, "body") == "body" for use in uses]
        ends = [index for index, use in enumerate(uses) if use.content in ENDS_NO_ARTICLE and body[index]]
        first_apparatus = body.index(False) if False in body else len(uses)
        for index, use in enumerate(uses):
            if use.content is not Content.NOTHING:
                places[use.heading].append(_Place(use, not ends or index >= ends[-1], index > first_apparatus))
    return {heading: found for heading, found in places.items() if len(found) >= FEWEST_USES}


def _habits(places: dict[str, list[_Place]]) -> dict[str, Kind]:
    """A heading that is far rarer than the wiki's usual one of its kind has to stand behind apparatus at times."""
    kinds = {heading: _habit(found) for heading, found in places.items()}
    usual = {kinds[heading]: len(places[heading]) for heading in sorted(places, key=lambda name: len(places[name]))}
    for heading, found in places.items():
        is_rare = len(found) < RARE * usual[kinds[heading]]
        if is_rare and kinds[heading] != "external-links" and not _is_behind_at_times(found):
            kinds[heading] = "body"
    return kinds


def _habit(places: list[_Place]) -> Kind:
    counts = Counter(place.use.content for place in places)
    footnotes, citations, articles, sites = (counts[content] / len(places) for content in KIND_OF_CONTENT)
    if sum(place.is_closing for place in places) < NEARLY_ALL * len(places):
        return "body"
    if sites >= MOST:
        return "external-links"
    if articles + sites >= NEARLY_ALL and articles > citations:
        return "see-also" if median(place.use.size for place in places) <= LONGEST_SEE_ALSO else "body"
    enough = MOST if _is_behind_at_times(places) else NEARLY_ALL
    return "references" if footnotes + citations + sites >= enough else "body"


def _is_behind_at_times(places: list[_Place]) -> bool:
    return sum(place.is_behind for place in places) >= NOW_AND_THEN * len(places)


def with_kinds(sections: list[Section], title: str, habits: Habits) -> list[Section]:
    """The sections of the article `title`, each with its kind."""
    uses = uses_of(sections)
    body = (index for index, use in enumerate(uses) if habits.get(use.heading, "body") == "body")
    last_prose = max((index for index in body if uses[index].content is Content.PROSE), default=-1)
    known = set(habits.values()) if uses else set()
    result, kinds, is_behind = sections[:1], dict[int, Kind](), False
    for index, (section, use) in enumerate(zip(sections[1:], uses, strict=True)):
        habit, guess = habits.get(use.heading), KIND_OF_CONTENT.get(use.content, "body")
        parent = kinds[id(section.headings[-2])] if len(section.headings) > 1 else "body"
        kind: Kind = "body"
        if use.content is Content.PROSE:
            pass
        elif habit not in (None, "body") and (index > last_prose or guess == habit != "references"):
            is_own = habit == "references" and not is_behind and lists_own_works(section.blocks, title)
            kind = "body" if is_own else habit or kind
        elif parent != "body":
            kind = parent
        elif use.content is Content.FOOTNOTES or (index > last_prose and is_behind):
            kind = guess
        elif index > last_prose and habit is None and (guess == "external-links" or guess not in known):
            kind = _first_guess(section, title, guess, uses[index - 1].content if index else None, use)
        kinds[id(section.headings[-1])] = kind
        is_behind = is_behind or (kind != "body" and index > last_prose)
        result.append(section._replace(kind=kind))
    return result


def _first_guess(section: Section, title: str, guess: Kind, before: Content | None, use: Use) -> Kind:
    """For a heading that the wiki has no habit for, where no other apparatus comes before it."""
    if len(section.headings) > 1 or (guess == "references" and lists_own_works(section.blocks, title)):
        return "body"
    is_part_of_list = use.size > LONGEST_SEE_ALSO or before is Content.ARTICLES
    return "body" if guess == "see-also" and is_part_of_list else guess
