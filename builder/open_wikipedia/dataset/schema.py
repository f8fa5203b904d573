"""The columns, and a row on its way to them."""

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import pyarrow as pa

# A type is Arrow's name for it, a list of one type, or a mapping of a struct's fields.
Type = str | list["Type"] | dict[str, "Type"]


class Column(NamedTuple):
    name: str
    type: Type
    meaning: str


class Row(NamedTuple):
    id: int
    title: str
    content: bytes  # in UTF-8, as Parquet and `length` need it
    url: str
    timestamp: str
    extras: dict[str, Any]

    def as_example(self, edition: str, code: str) -> dict[str, Any]:
        values = self.id, self.title, self.content.decode(), self.url, code, len(self.content), self.timestamp
        return (
            dict(zip(("id", "title", edition, "url", "lang", "length", "timestamp"), values, strict=True)) | self.extras
        )


CONTENT = {
    "text": "The article's plain text",
    "markdown": "The article as Markdown",
    "wikitext": "The article's source",
}
EXTRA_COLUMNS = [
    Column("revision_id", "int64", "The revision that was read"),
    Column("categories", ["string"], "Those that the article and its templates give it, without the namespace"),
    Column(
        "sections",
        [{"heading": "string", "level": "int32", "offset": "int32"}],
        "Each heading, its level, and the character at which its line starts",
    ),
    Column("is_disambiguation", "bool", "Whether the page only lists other meanings"),
]


def columns(edition: str, *, extra: bool) -> list[Column]:
    return [
        Column("id", "int64", "The page id"),
        Column("title", "string", "The title"),
        Column(edition, "string", CONTENT[edition]),
        Column("url", "string", "The article's canonical address"),
        Column("lang", "string", "The Wikipedia's code"),
        Column("length", "int32", f"Bytes of `{edition}` in UTF-8"),
        Column("timestamp", "string", "Time of the last revision, in ISO 8601"),
        *(EXTRA_COLUMNS if extra else []),
    ]


def arrow_schema(edition: str, *, extra: bool) -> "pa.Schema":
    import pyarrow as pa

    def arrow(kind: Type) -> "pa.DataType":
        if isinstance(kind, str):
            return pa.type_for_alias(kind)
        if isinstance(kind, list):
            return pa.list_(arrow(kind[0]))
        return pa.struct([(name, arrow(field)) for name, field in kind.items()])

    return pa.schema([(column.name, arrow(column.type)) for column in columns(edition, extra=extra)])
