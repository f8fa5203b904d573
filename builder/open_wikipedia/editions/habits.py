"""What the headings that recur in a wiki stand for: its body, or an article's apparatus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from statistics import median
from typing import NamedTuple

from open_wikipedia.editions.contents import Content, content_of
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


class Place(NamedTuple):
    use: Use
    is_closing: bool  # nothing that is plainly body comes after it
    is_behind: bool  # apparatus comes before it


def _places(pages: Iterable[list[Use]], habits: Habits) -> dict[str, list[Place]]:
    """Each recurring heading's uses that hold anything."""
    places = defaultdict(list)
    for uses in pages:
        last, is_behind = last_of_body(uses, habits, ENDS_NO_ARTICLE), False
        for index, use in enumerate(uses):
            if use.content is not Content.NOTHING:
                places[use.heading].append(Place(use, index >= last, is_behind))
            is_behind = is_behind or habits.get(use.heading, "body") != "body"
    return {heading: found for heading, found in places.items() if len(found) >= FEWEST_USES}


def last_of_body(uses: list[Use], habits: Habits, contents: tuple[Content, ...]) -> int:
    """The index of the last section that holds one of `contents` and has no heading of the apparatus, or -1."""
    for index in reversed(range(len(uses))):
        if uses[index].content in contents and habits.get(uses[index].heading, "body") == "body":
            return index
    return -1


def _habits(places: dict[str, list[Place]]) -> dict[str, Kind]:
    """A heading that is far rarer than the wiki's usual one of its kind has to stand behind apparatus at times."""
    kinds = {heading: _habit(found) for heading, found in places.items()}
    usual = {kinds[heading]: len(places[heading]) for heading in sorted(places, key=lambda name: len(places[name]))}
    for heading, found in places.items():
        is_rare = len(found) < RARE * usual[kinds[heading]]
        if is_rare and kinds[heading] != "external-links" and not _is_behind_at_times(found):
            kinds[heading] = "body"
    return kinds


def _habit(places: list[Place]) -> Kind:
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


def _is_behind_at_times(places: list[Place]) -> bool:
    return sum(place.is_behind for place in places) >= NOW_AND_THEN * len(places)
