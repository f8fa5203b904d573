"""A small HTTP server on loopback, with faults to put in front of it."""

import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    method: str
    path: str
    headers: object
    body: bytes


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    cut_after: int | None = None  # bytes of the body, after which the connection ends; -1 for no answer at all
    gate: threading.Event | None = None  # at `cut_after`, wait for this and go on instead


class Server:
    """Subclasses define `answer`. `fault(request, answer)` may reply in its place, or change its reply."""

    def __init__(self):
        self.requests, self.sent, self.fault = [], 0, None
        self.open = self.most_open = 0
        self._lock = threading.Lock()
        owner = self

        class Handler(BaseHTTPRequestHandler):
            def handle_one(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                owner._handle(self, Request(self.command, self.path, self.headers, body))

            do_GET = do_HEAD = do_POST = do_PUT = handle_one

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # clients hang up in these tests
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def _handle(self, handler, request):
        with self._lock:
            self.requests.append(request)
            self.open += 1
            self.most_open = max(self.most_open, self.open)
        try:
            reply = (self.fault and self.fault(request, self.answer)) or self.answer(request)
        finally:
            with self._lock:
                self.open -= 1
        if reply.cut_after == -1:
            return
        handler.send_response(reply.status)
        for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        if request.method != "HEAD":
            self.sent += len(reply.body[: reply.cut_after])
            handler.wfile.write(reply.body[: reply.cut_after])
            if reply.gate and reply.gate.wait(60):
                handler.wfile.write(reply.body[reply.cut_after :])

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def once(matches, make_reply, times=1):
    """A fault for the first requests that match."""
    left = [times]

    def fault(request, answer):
        if left[0] and matches(request):
            left[0] -= 1
            return make_reply(request, answer)
        return None

    return fault
