"""What one Wikipedia sets on top of its language, from its replies and from Wikimedia's settings."""

from typing import Any

PROJECT, PROJECT_TALK = "4", "5"


class Settings:
    """Wikimedia's settings: each has a `default`, a value for each database, and `+database` for additions."""

    def __init__(self, settings: Any, database: str) -> None:
        self._settings = settings
        self._database = database

    def value(self, name: str) -> Any:
        values = self._settings[name]
        return next((values[key] for key in (self._database, "wikipedia", "default") if key in values), None)

    def layers(self, name: str) -> list[Any]:
        values = self._settings[name]
        keys = ("default", "+wikipedia", self._database, f"+{self._database}")
        return [values[key] for key in keys if key in values]

    def table(self, name: str) -> dict[str, Any]:
        """PHP writes a table with the keys 0, 1, ... as a list."""
        pairs = (layer.items() if isinstance(layer, dict) else enumerate(layer) for layer in self.layers(name))
        return {str(key): value for layer in pairs for key, value in layer}


def site_record(settings: Settings, replies: list[Any], language: Any) -> dict[str, Any]:
    names, aliases = _names_and_aliases(settings, replies, language)
    described = {number: facts for reply in replies for number, facts in reply["namespaces"].items()}
    subpages = settings.table("wgNamespacesWithSubpages") | {n: facts["subpages"] for n, facts in described.items()}
    site_names = [reply["general"]["sitename"] for reply in replies if "general" in reply]
    return {
        "name": site_names[-1] if site_names else names[PROJECT],
        "time_zone": settings.value("wgLocaltimezone"),
        "case_sensitive": not settings.value("wgCapitalLinks"),
        "western_digits": not settings.value("wgTranslateNumerals"),
        "namespaces": {number: name for number, name in names.items() if name != language["namespaces"].get(number)},
        "canonical_names": {
            number: facts["canonical"]
            for number, facts in described.items()
            if number not in language["namespaces"] and facts["canonical"] != names[number]
        },
        "namespace_aliases": {
            alias: number for alias, number in aliases.items() if language["namespace_aliases"].get(alias) != number
        },
        "without_subpages": sorted(int(n) for n in names if not subpages.get(n, n not in ("-2", "-1", "0", "6", "14"))),
        "content_namespaces": sorted({number for layer in settings.layers("wgContentNamespaces") for number in layer}),
    }


def _names_and_aliases(settings: Settings, replies: list[Any], language: Any) -> tuple[dict[str, str], dict[str, int]]:
    """A later source's name wins. The earlier name stays as an alias, since older dumps use it."""
    project = settings.value("wgMetaNamespace")
    talk = settings.value("wgMetaNamespaceTalk")
    sources = [
        {**language["namespaces"], PROJECT_TALK: language["namespaces"][PROJECT_TALK].replace("Wikipedia", project)},
        *(_local_names(reply, language) for reply in replies),
        {**settings.table("wgExtraNamespaces"), PROJECT: project, **({PROJECT_TALK: talk} if talk else {})},
    ]
    names = {number: _filled_in(name, project) for source in sources for number, name in source.items()}
    known = [
        *((name, int(number)) for source in sources[1:] for number, name in source.items()),
        *((alias["alias"], alias["id"]) for reply in replies for alias in reply["namespacealiases"]),
        *settings.table("wgNamespaceAliases").items(),
    ]
    aliases = {_filled_in(name, project): number for name, number in known}
    return names, {alias: number for alias, number in aliases.items() if names.get(str(number), alias) != alias}


def _local_names(reply: Any, language: Any) -> dict[str, str]:
    """Without the English names of namespaces that MediaWiki knows: the reply can be older than their translation."""
    return {
        number: facts["name"]
        for number, facts in reply["namespaces"].items()
        if facts["name"] != facts.get("canonical") or number not in language["namespaces"]
    }


def _filled_in(name: str, project: str) -> str:
    return name.replace("$1", project).replace("_", " ")
