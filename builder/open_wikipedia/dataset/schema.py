"""The columns, and a row on its way to them."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, NamedTuple

from open_wikipedia.tuples import maker

if TYPE_CHECKING:
    import pyarrow as pa

# A type is Arrow's name for it, a list of one type, or a mapping of a struct's fields.
Type = str | list["Type"] | dict[str, "Type"]


class Column(NamedTuple):
    name: str
    type: Type
    meaning: str


class Row(NamedTuple):
    """An article, or a passage of one. In the lists of LISTED_AS_TUPLES a record is a tuple, which is stored faster."""

    id: int  # the page's
    title: str
    content: bytes  # in UTF-8, as Parquet and `length` need it
    url: str
    timestamp: str
    extras: dict[str, Any]  # the added columns, and a passage's `id` and `section`

    def as_example(self, edition: str, code: str) -> dict[str, Any]:
        """The row as `datasets` takes it."""
        values = self.id, self.title, self.content.decode(), self.url, code, len(self.content), self.timestamp
        named = {
            name: [dict(zip(fields, record, strict=True)) for record in self.extras[name]]
            for name, fields in LISTED_AS_TUPLES.items()
            if name in self.extras
        }
        return dict(zip(own_names(edition), values, strict=True)) | self.extras | named


new_row = maker(Row)
CONTENT = {
    "text": "The article's plain text",
    "markdown": "The article as Markdown",
    "wikitext": "The article's source",
    "passages": "A stretch of one section's plain text",
}
PAIRS: Type = [{"name": "string", "value": "string"}]
EXTRA_COLUMNS = [
    Column("revision_id", "int64", "The revision that was read"),
    Column("categories", ["string"], "Those that the article and its templates give it, without the namespace"),
    Column(
        "sections",
        [
            {
                "heading": "string",
                "level": "int32",
                "offset": "int32",
                "end": "int32",
                "anchor": "string",
                "kind": "string",
            }
        ],
        "Each heading, the characters from its line to the next heading, and the section's kind",
    ),
    Column("is_disambiguation", "bool", "Whether the page only lists other meanings; null if the source cannot tell"),
    Column("aliases", ["string"], "The titles of the redirects that lead to the article"),
    Column(
        "links",
        [{"start": "int32", "end": "int32", "title": "string", "fragment": "string", "id": "int64"}],
        "The text's links within the wiki, after redirects; `id` is null where there is no such article",
    ),
    Column(
        "infoboxes",
        [{"template": "string", "fields": PAIRS, "parameters": PAIRS}],
        "Each infobox's fields as a reader sees them, and its parameters as written",
    ),
    Column(
        "tables",
        [{"caption": "string", "section": "string", "header": ["string"], "rows": [["string"]]}],
        "The tables of data; a spanning cell is repeated",
    ),
    Column("page_type", "string", "`article`, `disambiguation` or `list`; null if the source cannot tell"),
    Column("description", "string", "The short description"),
    Column("coordinates", {"latitude": "double", "longitude": "double"}, "Where the subject is, in degrees"),
    Column("has_math", "bool", "Whether the article has a formula"),
    Column("wikidata_id", "string", "The subject's Wikidata item, such as Q64"),
    Column("gaps", "int32", "How many template calls in running text failed"),
    Column("markdown", "string", CONTENT["markdown"]),
    Column("wikitext", "string", CONTENT["wikitext"]),
]
LISTED_AS_TUPLES = {name: list(kind[0]) for name, kind, _ in EXTRA_COLUMNS if name in ("sections", "links")}  # type: ignore[index]


def own_names(edition: str) -> tuple[str, ...]:
    """The seven columns that every row has."""
    page_id, content = ("page_id", "text") if edition == "passages" else ("id", edition)
    return page_id, "title", content, "url", "lang", "length", "timestamp"


def columns(edition: str, *, extra: Collection[str]) -> list[Column]:
    """The edition's own columns, then those named in `extra`."""
    page_id, _, content, *_ = own_names(edition)
    own = [
        Column(page_id, "int64", "The page id"),
        Column("title", "string", "The title"),
        Column(content, "string", CONTENT[edition]),
        Column("url", "string", "The canonical address"),
        Column("lang", "string", "The wiki's code"),
        Column("length", "int32", f"Bytes of `{content}` in UTF-8"),
        Column("timestamp", "string", "Time of the last revision, in ISO 8601"),
    ]
    if edition == "passages":
        own.insert(0, Column("id", "string", "Unique across languages, and the same while the section is unchanged"))
        own.insert(3, Column("section", ["string"], "The headings above the passage, outermost first"))
    return own + [column for column in EXTRA_COLUMNS if column.name in extra]


def meaning(edition: str, name: str) -> str:
    """What a column holds, in a line."""
    return next(column.meaning for column in (*columns(edition, extra=()), *EXTRA_COLUMNS) if column.name == name)


def arrow_type(kind: Type) -> "pa.DataType":
    import pyarrow as pa

    if isinstance(kind, str):
        return pa.type_for_alias(kind)
    if isinstance(kind, list):
        return pa.list_(arrow_type(kind[0]))
    return pa.struct([(name, arrow_type(field)) for name, field in kind.items()])


def arrow_schema(edition: str, *, extra: Collection[str]) -> "pa.Schema":
    import pyarrow as pa

    return pa.schema([(column.name, arrow_type(column.type)) for column in columns(edition, extra=extra)])
