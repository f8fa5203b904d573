"""Which sections are an article's apparatus, by what they hold, where they stand, and the wiki's habits."""

from open_wikipedia.editions.contents import Content, lists_own_works
from open_wikipedia.editions.habits import KIND_OF_CONTENT, LONGEST_SEE_ALSO, Habits, Place, Use, last_of_body, uses_of
from open_wikipedia.editions.sections import Kind, Section


def with_kinds(sections: list[Section], title: str, habits: Habits) -> list[Section]:
    """The sections of the article `title`, each with its kind."""
    uses = uses_of(sections)
    last_prose = last_of_body(uses, habits, (Content.PROSE,))
    result, kinds, is_behind = sections[:1], dict[int, Kind](), False
    for index, (section, use) in enumerate(zip(sections[1:], uses, strict=True)):
        place = Place(use, index > last_prose, is_behind)
        parent = kinds[id(section.headings[-2])] if len(section.headings) > 1 else "body"
        kind = _by_evidence(place, habits.get(use.heading), parent)
        if kind is None:
            kind = _guess(section, use, habits, follows_links=index > 0 and uses[index - 1].content is Content.ARTICLES)
        if kind == "references" and parent == "body" and not is_behind and lists_own_works(section.blocks, title):
            kind = "body"
        kinds[id(section.headings[-1])] = kind
        is_behind = is_behind or (kind != "body" and place.is_closing)
        result.append(section if kind == "body" else section._replace(kind=kind))
    return result


def _by_evidence(place: Place, habit: Kind | None, parent: Kind) -> Kind | None:
    """None for a section after the last prose, where neither its heading nor another section tells."""
    content = place.use.content
    seems = KIND_OF_CONTENT.get(content, "body")
    if content is Content.PROSE:
        return "body"
    if habit and habit != "body" and (place.is_closing or seems == habit != "references"):
        return habit
    if parent != "body":
        return parent
    if content is Content.FOOTNOTES or (place.is_closing and place.is_behind):
        return seems
    return None if place.is_closing and habit is None and seems != "body" else "body"


def _guess(section: Section, use: Use, habits: Habits, *, follows_links: bool) -> Kind:
    """Where the wiki has a usual heading for citations or for see-also, another one stands for something else."""
    seems = KIND_OF_CONTENT[use.content]
    is_part_of_list = seems == "see-also" and (use.size > LONGEST_SEE_ALSO or follows_links)
    has_usual_heading = seems != "external-links" and seems in habits.values()
    return "body" if len(section.headings) > 1 or is_part_of_list or has_usual_heading else seems
