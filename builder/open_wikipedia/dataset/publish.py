"""A verified folder to the Hub. Each language changes in one commit, which small ones share."""

import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from open_wikipedia.amounts import counted
from open_wikipedia.dataset import card
from open_wikipedia.dataset.changes import Change, Target, batches, migration, publication, refusals, removal
from open_wikipedia.dataset.compatible import misfit_among
from open_wikipedia.dataset.folder import Folder
from open_wikipedia.dataset.hub import Repository, State
from open_wikipedia.dataset.hub_requests import persistently
from open_wikipedia.dataset.manifest import Manifest
from open_wikipedia.dataset.seal import CARD, PLOT, is_ours
from open_wikipedia.dataset.storage import Address
from open_wikipedia.dataset.verify import verify
from open_wikipedia.errors import OpenWikipediaError

__all__ = ["Plan", "Publisher", "Target", "publishing"]

Report = Callable[[str], None]
# While languages are being built. That is 60 an hour, and the lowest quota that users report is 128.
MOST_RECENT_COMMITS, RECENT_SECONDS = 20, 20 * 60


@dataclass(frozen=True)
class Plan:
    start: State
    changes: list[Change]
    unchanged: list[str]
    card: list[str]  # those of the card's files that change

    @property
    def commits(self) -> list[list[Change]]:
        return list(batches(self.changes)) or ([[]] if self.card else [])

    def untouched(self) -> list[str]:
        """A line for each language that needs no commit."""
        held = self.start.manifests
        return [f"{code}: {'unchanged' if code in held else 'not on the Hub'}" for code in self.unchanged]


class Refused(OpenWikipediaError):
    pass


class Publisher:
    """A dry run is `plan` without `carry_out`, so it makes the same checks."""

    def __init__(self, folder: Folder, target: Target) -> None:
        self.path, self.together = folder.storage.local_path(), folder.together
        self.target, self.repository = target, Repository(target.repo_id, target.revision)

    def publishable(self, only: Collection[str]) -> dict[str, Manifest]:
        """The verified manifests. Needs no network."""
        manifests = verify(self.path, only)
        if samples := [code for code, manifest in manifests.items() if manifest.is_sample]:
            raise OpenWikipediaError(
                f"{self.path} holds the sample as {samples[0]!r}. Build that language from real data first."
            )
        self.repository.remember(manifest.to_json() for manifest in manifests.values())
        return manifests

    def check(self, manifests: Mapping[str, Manifest], state: State, remove: Collection[str] = ()) -> None:
        """Raises an error that lists all that speaks against publishing."""
        held = {code: manifest for code, manifest in state.manifests.items() if code not in remove}
        together, name = {*self.together, *manifests}, self.target.repo_id
        problems = [problem for new in manifests.values() for problem in refusals(new, held, self.target, together)]
        if not self.target.force and (problem := misfit_among(manifests)):
            problems.append(f"{self.path} {problem}. To publish them as they are, add --force.")
        problems += [f"{code} would be both published and removed." for code in remove if code in manifests]
        if self.target.private and state.public:
            problems.append(f"{name} exists and is public. Make it private on the Hub, or drop --private.")
        if problems := list(dict.fromkeys([*problems, *self._foreign_card(state, state)])):
            raise Refused("\n".join(problems))

    def plan(self, manifests: Mapping[str, Manifest], state: State, remove: Collection[str] = ()) -> Plan:
        self.check(manifests, state, remove)
        changes = [removal(code, state) for code in remove]
        changes += [publication(self.path, manifest, state) for manifest in manifests.values()]
        others = [old for code, old in state.manifests.items() if code not in manifests and code not in remove]
        changes += [migration(self.repository, old, state) for old in others if old != old.migrated]
        unchanged = [change.lang for change in changes if not change.files]
        changes = [change for change in changes if change.files]
        plan = Plan(state, changes, unchanged, list(self._card(state, changes)))
        tagged = self.target.tag and state.commit and self.repository.commit_at(self.target.tag)
        if tagged and (plan.commits or tagged != state.commit):
            raise OpenWikipediaError(f"The tag {self.target.tag!r} already marks another commit.")
        return plan

    def prepare(self, manifests: Mapping[str, Manifest], remove: Collection[str] = ()) -> Plan:
        """The plan for a repository that exists. None is created for a folder that is refused."""
        self.check(manifests, self.repository.state(), remove)
        self.repository.create(private=self.target.private)
        return self.plan(manifests, self.repository.state(), remove)

    def carry_out(self, plan: Plan, report: Report) -> None:
        for line in plan.untouched():
            report(line)
        for batch in plan.commits:
            persistently(partial(self._commit, batch, plan.start))
            for change in batch:
                report(f"{change.lang}: {change.verb}")
            if not batch:
                report("The card was written anew.")
        if self.target.tag:
            self.repository.tag(self.target.tag, self.repository.state().commit)

    def _commit(self, batch: list[Change], start: State) -> None:
        state = self.repository.state()
        changes = [left for change in batch if (left := change.against(state)).files]
        for code in (change.lang for change in changes):
            if state.language_files(code) != start.language_files(code):
                raise OpenWikipediaError(
                    f"Someone else changed {code!r} in {self.repository.id} just now. It was left as it is."
                )
        if problems := self._foreign_card(state, start):
            raise OpenWikipediaError("\n".join(problems))
        added = {path: new for change in changes for path, new in change.added.items()} | self._card(state, changes)
        if added or changes:
            removed = [path for change in changes for path in change.removed]
            self.repository.commit(state, added, removed, _message(changes))

    def _foreign_card(self, state: State, start: State) -> list[str]:
        """`--replace-card` is about the card that was there at the start."""
        return [
            f"{path} in {self.repository.id} was edited, or not written by open-wikipedia. "
            "To replace it, add --replace-card. To add text to it, use --card-text."
            for path in (CARD, PLOT)
            if path in state.files
            and not (self.target.replace_card and start.files.get(path) == state.files[path])
            and not is_ours(self.repository.read(state, path))
        ]

    def _card(self, state: State, changes: list[Change]) -> dict[str, bytes]:
        """Those of the card's files that differ from the Hub's, once the changes are made."""
        manifests = {**state.manifests, **{change.lang: change.manifest for change in changes}}
        if not (kept := [manifest for manifest in manifests.values() if manifest]):
            return {}
        files = card.card_files(kept, Address.on_hub(self.repository.id), self._own_text(state))
        self.repository.remember(files.values())
        return {path: data for path, data in files.items() if not state.holds(path, data)}

    def _own_text(self, state: State) -> str | None:
        text = self.target.card_text
        if text is None and (self.path / CARD).exists():
            text = card.own_text((self.path / CARD).read_bytes())
        if text is None and CARD in state.files:
            text = card.own_text(self.repository.read(state, CARD))
        return text


def _message(changes: list[Change]) -> str:
    lines = [
        f"{change.lang}: {counted(change.manifest.rows, change.manifest.unit)} of {change.manifest.date}"
        if change.manifest and change.verb == "published"
        else f"{change.lang}: {change.verb}"
        for change in changes
    ]
    if len(lines) > 1:
        return "\n".join([f"{len(lines)} languages, {changes[0].lang} to {changes[-1].lang}\n", *lines])
    return lines[0] if lines else "Update the card"


@contextmanager
def publishing(folder: Folder, target: Target, report: Report) -> Iterator[Callable[[str], None]]:
    """Gives the function to call when a language is built. Near the Hub's quota, it waits to share a later commit."""
    waiting: dict[str, Manifest] = {}
    commits: list[float] = []
    lock = threading.Lock()

    def flush() -> None:
        if waiting:
            plan = hub.plan(waiting, hub.repository.state())
            hub.carry_out(plan, report)
            commits.extend(time.monotonic() for _ in plan.commits)
            waiting.clear()

    def add(code: str) -> None:
        manifests = hub.publishable([code])
        with lock:
            try:
                hub.check(manifests, hub.repository.state())
            except Refused as refusal:
                command = f"open-wikipedia publish {hub.path} {target.repo_id} --only {code}"
                raise Refused(
                    f"{refusal}\nIt is built, and can be published with further options by `{command}`."
                ) from refusal
            waiting.update(manifests)
            if sum(time.monotonic() - then < RECENT_SECONDS for then in commits) < MOST_RECENT_COMMITS:
                flush()

    hub = Publisher(folder, target)
    hub.prepare({})
    try:
        yield add
    except Exception:  # one language's failure does not hold back the others
        flush()
        raise
    flush()
