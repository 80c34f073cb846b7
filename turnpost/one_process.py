"""Web server, Celery worker and beat in one process, for `serve` and `demo`."""

import threading
import warnings

from celery.beat import Service
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from turnpost.celery import Scheduler, app

WEB_THREADS = 8
WORKER_THREADS = 8  # more than there are slow duties, so that the sweep always finds one free
LARGEST_REQUEST = 64 * 1024 * 1024  # a 25 MB mail grows in a provider's webhook


def listen(host: str, port: int) -> BaseWSGIServer | MultiSocketServer:
    """Binds the port, and raises `OSError` where it cannot."""
    return create_server(
        get_wsgi_application(),
        host=host,
        port=port,
        threads=WEB_THREADS,
        ident="",
        max_request_body_size=LARGEST_REQUEST,
        # An https site sits behind a proxy, whose X-Forwarded-Proto Django must see.
        clear_untrusted_proxy_headers=not settings.SITE_URL.startswith("https"),
    )


def run(web: BaseWSGIServer | MultiSocketServer) -> None:
    """Returns on SIGINT or SIGTERM. The worker takes the main thread, as it handles signals."""
    threading.Thread(target=web.run, name="web", daemon=True).start()
    # As root, Celery advises a `--uid` flag that `serve` does not have.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    app.loader.import_default_modules()
    # The worker's own `-B` forks, and a forked beat cannot reach the in-memory broker.
    beat = Service(app, max_interval=1, scheduler_cls=Scheduler)
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
    worker = app.Worker(
        pool="threads",
        concurrency=WORKER_THREADS,
        quiet=True,
        loglevel="WARNING",
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    try:
        worker.start()
    finally:
        beat.stop()
