"""A proxy in front of a MediaWiki, to count its requests and to put faults into them."""

from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import requests

from loopback import Reply, Server


class Proxy(Server):
    def __init__(self, target):
        super().__init__()
        self._target = target
        self.source = ("--api-url", f"{self.url}/api.php", "--contact", "me@example.org")

    def answer(self, request):
        headers = {"Content-Type": request.headers.get("Content-Type")}
        reply = requests.request(request.method, self._target + request.path, data=request.body, headers=headers)
        return Reply(reply.status_code, reply.content)

    def fetched(self):
        """The ids whose text was asked for, but for continuations."""
        queries = [parse_qs(urlsplit(request.path).query) for request in self.requests]
        return [
            n
            for query in queries
            if "continue" not in query
            for ids in query.get("pageids", ())
            for n in ids.split("|")
        ]


@contextmanager
def behind_proxy(wiki):
    with wiki.served() as url, Proxy(url) as proxy:
        yield proxy
