"""A phone's camera app, on loopback."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice

import cv2

MOST_FRAMES = 200_000


@contextmanager
def serving(pictures, rate=15, port=0):
    """Yields the port of a stream that loops over the pictures."""
    jpegs = [cv2.imencode(".jpg", picture)[1].tobytes() for picture in pictures]
    stopping = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                for jpeg in islice(cycle(jpegs), MOST_FRAMES):
                    self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg))
                    self.wfile.write(jpeg + b"\r\n")
                    if stopping.wait(1 / rate):
                        return

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_port
        finally:
            stopping.set()
            server.shutdown()
