"""As much of the Hugging Face Hub as publishing and `load_dataset` need, for one dataset repository."""

import base64
import hashlib
import json
import random
import re
import time
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest

from loopback import Reply, Server

REPO = "owner/name"
TOKEN = "hf_" + "x" * 34


def _json(value, status=200):
    return Reply(status, json.dumps(value).encode(), {"Content-Type": "application/json"})


def _error(status, code):
    return Reply(
        status, json.dumps({"error": code}).encode(), {"X-Error-Code": code, "Content-Type": "application/json"}
    )


def _blob_id(data):
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


class HubServer(Server):
    def __init__(self):
        super().__init__()
        self.commits, self.refs, self.large = {}, {}, {}
        self.private = False
        self.fault = self.flaky = at_random(0.1)
        self.hourly_commits, self.now, self.commit_times = 128, 0, []  # the clock moves only when a client waits

    def files(self, revision="main"):
        return self.commits[self.refs.get(revision, revision)]

    def commit(self, changes, branch="main"):
        """`changes` has None for a file to delete."""
        files = (self.files(branch) if branch in self.refs else {}) | changes
        sha = hashlib.sha1(f"{self.url} {len(self.commits)} {sorted(files.items(), key=str)}".encode()).hexdigest()
        self.commits[sha] = {path: data for path, data in files.items() if data is not None}
        self.refs[branch] = sha
        return sha

    def answer(self, request):
        path = urlsplit(request.path).path
        if (
            request.method == "POST"
            and "paths-info" not in path
            and request.headers.get("Authorization") != f"Bearer {TOKEN}"
        ):
            return _json({"error": f"Invalid credentials {request.headers.get('Authorization')}"}, 401)
        if path == "/api/repos/create":
            created = not self.commits
            if created:
                self.private = json.loads(request.body).get("visibility") == "private"
                self.private |= bool(json.loads(request.body).get("private"))
                self.commit({".gitattributes": b""})
            return _json({"url": f"{self.url}/datasets/{REPO}"}, 200 if created else 409)
        if path == "/api/whoami-v2":
            return _json({"name": REPO.partition("/")[0]})
        if path == "/api/validate-yaml":
            return _json({})
        if path.endswith("/info/lfs/objects/batch"):
            return _json({"transfer": "basic", "objects": list(map(self._offer, json.loads(request.body)["objects"]))})
        if path.startswith("/upload/"):
            self.large[path.removeprefix("/upload/")] = request.body
            return Reply()
        route = re.fullmatch(rf"(?:/api)?/datasets/{REPO}(?:/([\w-]+)/([^/]+)/?(.*))?", path)
        if not route or not self.commits:
            return _error(404, "RepoNotFound")
        action, revision, rest = route[1] or "revision", unquote(route[2] or "main"), unquote(route[3] or "")
        if action != "branch" and self.refs.get(revision, revision) not in self.commits:
            return _error(404, "RevisionNotFound")
        return getattr(self, "_" + action.replace("-", "_"))(request, revision, rest)

    def _offer(self, wanted):
        upload = {"actions": {"upload": {"href": f"{self.url}/upload/{wanted['oid']}"}}}
        return wanted if wanted["oid"] in self.large else wanted | upload

    def _revision(self, _request, revision, _rest):
        siblings = [{"rfilename": path} for path in self.files(revision)]
        return _json(
            {"id": REPO, "sha": self.refs.get(revision, revision), "private": self.private, "siblings": siblings}
        )

    def _entry(self, path, data):
        entry = {"type": "file", "path": path, "size": len(data), "oid": _blob_id(data)}
        entry["lastCommit"] = {"id": "0" * 40, "title": "", "date": "2027-01-01T00:00:00.000Z"}
        lfs = {"lfs": {"oid": hashlib.sha256(data).hexdigest(), "size": len(data), "pointerSize": 130}}
        return entry | lfs if path.endswith(".parquet") else entry

    def _tree(self, request, revision, folder):
        prefix, entries = f"{folder}/" if folder else "", {}
        for path, data in self.files(revision).items():
            first, slash, _ = path.removeprefix(prefix).partition("/")
            if path.startswith(prefix) and slash:
                entries[first] = {"type": "directory", "path": prefix + first, "size": 0, "oid": "0" * 40}
            if path.startswith(prefix) and (not slash or "recursive=true" in request.path.lower()):
                entries[path] = self._entry(path, data)
        return _json(list(entries.values())) if entries else _error(404, "EntryNotFound")

    def _paths_info(self, request, revision, _rest):
        asked = unquote(request.body.decode())
        return _json([self._entry(path, data) for path, data in self.files(revision).items() if path in asked])

    def _resolve(self, request, revision, path):
        if (data := self.files(revision).get(path)) is None:
            return _error(404, "EntryNotFound")
        headers = {"ETag": f'"{_blob_id(data)}"', "X-Repo-Commit": self.refs.get(revision, revision)}
        if wanted := re.fullmatch(r"bytes=(\d+)-(\d*)", request.headers.get("Range", "")):
            part = data[int(wanted[1]) : int(wanted[2] or len(data)) + 1]
            span = f"bytes {wanted[1]}-{int(wanted[1]) + len(part) - 1}/{len(data)}"
            return Reply(206, part, headers | {"Content-Range": span})
        return Reply(200, data, headers)

    def _preupload(self, request, _revision, _rest):
        paths = [file["path"] for file in json.loads(request.body)["files"]]
        modes = [
            {"path": p, "uploadMode": "lfs" if p.endswith(".parquet") else "regular", "shouldIgnore": False}
            for p in paths
        ]
        return _json({"files": modes})

    def _commit(self, request, branch, _rest):
        recent = [then for then in self.commit_times if then > self.now - 3600]
        if len(recent) >= self.hourly_commits:
            return Reply(429, b"", {"RateLimit": f'"commits";r=0;t={int(recent[0] + 3600 - self.now) + 1}'})
        changes = {}
        for line in map(json.loads, request.body.splitlines()):
            kind, value = line["key"], line["value"]
            if kind == "header" and value.get("parentCommit", self.refs[branch]) != self.refs[branch]:
                return _json({"error": "A commit has happened since."}, 412)
            if kind == "file":
                changes[value["path"]] = base64.b64decode(value["content"])
            elif kind != "header":
                changes[value["path"]] = self.large[value["oid"]] if kind == "lfsFile" else None
        sha = self.commit(changes, branch)
        self.commit_times.append(self.now)
        return _json({"commitUrl": f"{self.url}/datasets/{REPO}/commit/{sha}", "commitOid": sha})

    def _branch(self, _request, name, _rest):
        return self._new_ref(name, self.refs["main"])

    def _tag(self, request, revision, _rest):
        return self._new_ref(json.loads(request.body)["tag"], self.refs.get(revision, revision))

    def _new_ref(self, name, sha):
        if name in self.refs:
            return _json({"error": "exists"}, 409)
        self.refs[name] = sha
        return _json({})


def at_random(share, seed=0):
    """A fault: some of our requests are turned away, and some are carried out but get no answer. Readers are spared."""
    chance = random.Random(seed)

    def fault(request, answer):
        is_ours = "open-wikipedia-text" in request.headers.get("User-Agent", "") or request.method == "PUT"
        if not is_ours or chance.random() >= share:
            return None
        return chance.choice([lambda: Reply(500), lambda: Reply(503), lambda: replace(answer(request), cut_after=-1)])()

    return fault


@pytest.fixture(name="hub")
def hub_fixture(monkeypatch):
    """A server to which the clients in this process, and in those that it starts, are pointed."""
    import datasets
    import huggingface_hub

    with HubServer() as server:

        def pause(seconds):
            server.now += seconds

        monkeypatch.setenv("HF_TOKEN", TOKEN)
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setattr(huggingface_hub.constants, "ENDPOINT", server.url)
        monkeypatch.setattr(huggingface_hub.hf_api.api, "endpoint", server.url)
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        for module in ("constants", "file_download"):  # early versions keep a copy in the second
            monkeypatch.setattr(f"huggingface_hub.{module}.HUGGINGFACE_CO_URL_TEMPLATE", template, raising=False)
        monkeypatch.setattr(datasets.config, "HF_ENDPOINT", server.url)
        monkeypatch.setattr(datasets.config, "USE_PARQUET_EXPORT", False)
        monkeypatch.setattr("open_wikipedia.retry.pause", pause)
        for module in ("utils._http", "file_download"):
            monkeypatch.setattr(f"huggingface_hub.{module}.time", SimpleNamespace(**vars(time) | {"sleep": pause}))
        huggingface_hub.HfFileSystem.clear_instance_cache()
        yield server
