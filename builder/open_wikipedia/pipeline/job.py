"""All that a worker needs to turn pages into rows."""

from dataclasses import dataclass
from datetime import UTC, datetime

from open_wikipedia.options import Options
from open_wikipedia.pipeline.recipe import Recipe
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.wikis.site import Header, Site, site


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    header: Header
    workspace: Workspace
    has_store: bool  # whether pages can be looked up by title
    has_properties: bool = False
    notes_missed: bool = False  # whether the store collects the titles that it lacks
    newest: str = ""  # the source's latest edit, which templates take for now

    @property
    def code(self) -> str:
        return self.recipe.code

    @property
    def options(self) -> Options:
        return self.recipe.options

    @property
    def site(self) -> Site:
        return site(self.recipe.code, self.header)

    @property
    def snapshot(self) -> datetime | None:
        try:
            return datetime.fromisoformat(self.newest).astimezone(UTC)
        except ValueError:
            return None
