"""`examgen preview`. The server shows keys, so it answers only its own page."""

import errno
import json
import mimetypes
import socketserver
import sys
import threading
import time
import traceback
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from examgen.commands.preview.library import Library
from examgen.html.media import WEB
from examgen.html.site import FONT, SHARED_FILES, maths_font
from examgen.support import files_read
from examgen.support.errors import ExamgenError

PORT = 8437
_LOOK_SECONDS = 0.05  # The files of the question that is shown are checked this often.
_WAIT_SECONDS = 5  # After this long without a change, the page asks again.
_STATIC = (*SHARED_FILES, "preview.css", "preview.js")
# Windows takes these from its registry, where they are often wrong.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".otf": "font/otf"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; frame-ancestors 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def preview(
    *,
    port: int | None = None,
    browser: bool = True,
    exam: str | Path | None = None,
    say: Callable[[str], None] = print,
) -> None:
    """Serve the page until interrupted. Port 0 takes any free one."""
    with Server(Library(exam), port) as server, suppress(KeyboardInterrupt):
        say(f"The preview is at {server.address}  (Ctrl-C stops it)")
        if browser:
            # Open it in a thread, because a browser that runs in the terminal would block us.
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.serve_forever()


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    # On Windows, this would share a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, library: Library, port: int | None = None) -> None:
        self.library = library
        if port is not None and not 0 <= port <= 65535:
            raise ExamgenError(f"there is no port {port}", cure="give one from 1024 to 65535")
        try:
            super().__init__(("127.0.0.1", PORT if port is None else port), _Handler)
        except OSError as error:
            if port is not None or error.errno != errno.EADDRINUSE:
                cause = f"cannot listen on port {port or PORT}: {error.strerror}"
                raise ExamgenError(cause, cure="give another --port") from None
            super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_address[1]}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def log_message(self, *_: Any) -> None:
        """Log nothing, so that the terminal shows only what the author's code prints."""

    def handle(self) -> None:
        with suppress(ConnectionError):  # The browser no longer waits for this reply.
            super().handle()

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        # We check the host name, because another site could point its own name at this address. The
        # port is not compared, because it may be forwarded.
        hosts = self.headers.get_all("Host") or []
        name, _, port = hosts[0].lower().partition(":") if len(hosts) == 1 else ("", "", "")
        if name not in ("127.0.0.1", "localhost") or not (port or "0").isdigit():
            self._refuse(HTTPStatus.FORBIDDEN, f"Open {self.server.address} instead.")
        elif not path.startswith("/api/"):
            self._file(path[1:])
        elif self.headers.get("X-Examgen") is None:  # No page of another site can send this.
            self._refuse(HTTPStatus.FORBIDDEN, "Only the preview's own page may ask for this.")
        else:
            self._api(path.removeprefix("/api/"), dict(parse_qsl(query, keep_blank_values=True)))

    def _file(self, name: str) -> None:
        library = self.server.library
        kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "text/plain"
        pictures = library.site.medium.pictures.files
        if not name:
            exam = library.exam.cover.title if library.exam else ""
            page = library.site.page("preview.html.j2", title="examgen preview", exam=exam)
            self._send(page.encode(), "text/html")
        elif name in _STATIC:
            self._send((WEB / name).read_bytes(), kind)
        elif name == FONT and (font := maths_font()):
            self._send(font.read_bytes(), kind)
        elif name.startswith("images/") and (data := pictures.get(name.removeprefix("images/"))):
            self._send(data, kind)
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _api(self, name: str, asked: dict[str, str]) -> None:
        library = self.server.library
        reply: object
        try:
            if name == "questions":
                listed = library.questions()
                state = files_read.stamp_of(repr(listed).encode())
                reply = {
                    "state": state,
                    "questions": None if asked.get("state") == state else listed,
                }
            elif name == "search":
                reply = library.found(asked.get("words", ""))
            elif name == "question":
                pins = {key[4:]: text for key, text in asked.items() if key.startswith("set.")}
                reply = library.view(asked.get("id", ""), asked.get("seed") or "1", pins)
            elif name == "changed":
                reply = self._await_change(asked.get("state", ""))
            else:
                return self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
        except Exception as bug:
            traceback.print_exc()
            cause = f"examgen failed with {type(bug).__name__}: see the terminal"
            return self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, cause)
        self._send(json.dumps(reply).encode(), "application/json")

    def _await_change(self, state: str) -> bool:
        give_up = time.monotonic() + _WAIT_SECONDS
        while not self.server.library.has_changed(state):
            if time.monotonic() > give_up:
                return False
            time.sleep(_LOOK_SECONDS)
        time.sleep(_LOOK_SECONDS / 2)  # an editor may still be writing
        return True

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send(why.encode(), "text/plain", status)

    def _send(self, data: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
        self.send_header("Content-Length", str(len(data)))
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)
