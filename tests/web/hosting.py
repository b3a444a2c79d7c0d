"""A plain file server on a free loopback port, as any web host is, for tests and for the benchmark."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/our%20club/chess/"


class _Host(ThreadingHTTPServer):
    """`folder` is at `url`, and `asked` lists the paths. `before_answer` and `carry` may hold things up."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.asked, self.bytes_sent, self.is_away = [], 0, False
        self.before_answer = lambda path: None
        self.carry = lambda size: None

    def verify_request(self, *_):
        return not self.is_away

    def handle_error(self, *_):
        """A browser hangs up whenever it likes."""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, address, host):
        super().__init__(request, address, host, directory=host.folder)

    def do_GET(self):
        self.server.asked.append(self.path)
        self.server.before_answer(self.path)
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = "/" + self.path.removeprefix(SUB_PATH)
        return super().do_GET()

    def copyfile(self, source, sink):
        while chunk := source.read(2**16):
            self.server.carry(len(chunk))
            sink.write(chunk)
            self.server.bytes_sent += len(chunk)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    with _Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
