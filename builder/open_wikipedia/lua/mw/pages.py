"""What mw.title, mw.uri and mw.site ask about the wiki and its pages."""

from typing import Literal

from open_wikipedia.lua.mw.asked import Asked
from open_wikipedia.markup.anchors import anchor_encode
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.markers import GAP
from open_wikipedia.wikis.titles import ARTICLE, FILE, MEDIA, MESSAGES, MODULE, TEMPLATE, USER, Target
from open_wikipedia.wikis.wikipedias import wikipedia

SCRIPTS = {"css": "css", "js": "javascript", "json": "json"}
MODELS_BY_ENDING = {USER: SCRIPTS, MESSAGES: SCRIPTS, TEMPLATE: {"css": "sanitized-css"}, MODULE: {"json": "json"}}


class Pages(Asked):
    def _target(self, text: str, namespace: int = ARTICLE) -> Target | None:
        return self._site.target(decode_entities(text), namespace)

    def ask_title(self, text: str, namespace: int) -> dict[str, object] | None:
        if (target := self._target(text, namespace)) is None:
            return None
        fields = {"namespace": target.namespace, "text": target.name, "fragment": target.fragment}
        if target.interwiki:
            fields |= {"interwiki": target.interwiki, "isLocal": self._site.is_local_interwiki(target.interwiki)}
        return fields

    def ask_current_namespace(self) -> int:
        return self.context.namespace

    def ask_current_text(self) -> str:
        return self.context.current_title().name

    def ask_current_name(self) -> str:
        return self._site.full_name(self.context.current_title())

    def ask_current_id(self) -> int:
        return self.context.current_id()

    def ask_content(self, name: str) -> str | None:
        return self.context.content(title) if (title := self._site.title(name)) else None

    def ask_redirect(self, name: str) -> str | None:
        return self.context.redirect(title) if (title := self._site.title(name)) else None

    def ask_exists(self, name: str) -> bool:
        return self.context.exists(title) if (title := self._site.title(name)) else False

    def ask_content_model(self, namespace: int, name: str) -> str:
        by_ending = MODELS_BY_ENDING.get(namespace, {}).get(name.rpartition(".")[2]) if "." in name else None
        if by_ending and (namespace != USER or "/" in name):
            return by_ending
        return "Scribunto" if namespace == MODULE and not name.endswith("/doc") else "wikitext"

    def ask_url(self, kind: Literal["local", "full", "canonical"], name: str, query: str, as_file: bool) -> str | None:
        if (target := self._target(name)) is None:
            return None
        is_file = as_file and target.namespace == MEDIA
        return self._site.page_url(kind, target._replace(namespace=FILE) if is_file else target, query)

    def ask_anchor(self, text: str) -> str:
        return anchor_encode(text)

    def ask_namespace(self, name: str) -> int | None:
        return self._site.namespace(name) if name.strip(" _") else ARTICLE

    def ask_site(self) -> dict[str, object]:
        site = self._site
        return {
            "name": site.name,
            "server": site.server,
            "database": wikipedia(site.code).database,
            "language": site.language.code,
            "namespace_ids": sorted(site.namespace_names),
            "namespaces": {number: self._namespace(number) for number in site.namespace_names},
            "gap": GAP,
        }

    def _namespace(self, number: int) -> dict[str, object]:
        site = self._site
        is_talk = number > ARTICLE and number % 2 == 1
        names = site.namespace_names[number], site.canonical_names[number]
        subject = number - 1 if is_talk and number - 1 in site.namespace_names else number
        talk = subject + 1 if number >= ARTICLE and subject + 1 in site.namespace_names else None
        aliases = [name for name, owner in site.namespace_aliases.items() if owner == number and name not in names]
        return {
            "id": number,
            "name": names[0],
            "canonicalName": names[1],
            "displayName": site.language.message("blanknamespace") if number == ARTICLE else None,
            "aliases": [alias.replace(" ", "_") for alias in aliases],
            "hasSubpages": site.has_subpages(number),
            "hasGenderDistinction": subject == USER,
            "isCapitalized": site.is_capitalized(number),
            "isContent": number in site.content_namespaces,
            "isIncludable": True,
            "isMovable": number >= ARTICLE,
            "isSubject": not is_talk,
            "isTalk": is_talk,
            "subject": subject,
            "talk": talk,
            "associated": subject if is_talk else talk,
        }

    def ask_interwikis(self) -> dict[str, dict[str, object]]:
        site = self._site
        return {
            prefix: {
                "prefix": prefix,
                "url": site.interwiki_url(prefix),
                "isProtocolRelative": site.interwiki_url(prefix).startswith("//"),
                "isLocal": site.is_local_interwiki(prefix),
                "isTranscludable": False,
                "isCurrentWiki": prefix == site.code,
                "isExtraLanguageLink": False,
            }
            for prefix in sorted({site.code, *site.language_prefixes, *site.interwikis})
        }
