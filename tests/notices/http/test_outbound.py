"""Nothing here connects anywhere but to the test's own loopback servers."""

import socket
import ssl
import subprocess
import threading
import time
from ipaddress import ip_address

import pytest

from games.engine.refusals import Refusal
from games.notices.delivery.outcomes import Setback
from games.notices.http import outbound
from tests.notices.receiver import Receiver
from tests.support.servers import program

PRIVATE = """127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.10.10 100.64.0.1 0.0.0.0 192.0.0.8
224.0.0.1 240.0.0.1 255.255.255.255 198.18.0.1 :: ::1 fe80::1 fd00::1 fec0::1 ff0e::1 ::10.0.0.1
::ffff:127.0.0.1 ::ffff:100.64.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1:: 2001::1"""
PUBLIC = "93.184.216.34 172.32.0.1 2606:2800:220:1::1 64:ff9b::93.184.216.34"


def test_addresses_are_classified_through_every_disguise():
    assert [a for a in PRIVATE.split() if outbound.is_public(ip_address(a))] == []
    assert [a for a in PUBLIC.split() if not outbound.is_public(ip_address(a))] == []


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "127.1"])
def test_a_private_address_is_refused_when_saved_and_again_when_used(receiver, settings, host):
    settings.ALLOW_PRIVATE_WEBHOOKS = False
    url = f"http://{host}:{receiver.port}/"
    with pytest.raises(Refusal, match="private address"):
        outbound.check(url)
    with pytest.raises(Setback, match="private address"):
        outbound.post(url, b"", {})
    assert receiver.posts == []


@pytest.mark.parametrize(
    "url",
    ["", "example.org", "ftp://x/", "http://", "http://x:y/", "http://[", "http://x/\r\nA: b",
     "http://a:b@x/", "http://x..y/", "http://x/\0", "http://x/" + "a" * 2000],
)  # fmt: skip
def test_a_malformed_url_is_refused(url):
    with pytest.raises(Refusal, match="URL"):
        outbound.target_of(url)


def test_a_name_is_resolved_once_and_the_post_goes_to_that_address(receiver, monkeypatch):
    asked, resolve = [], socket.getaddrinfo

    def loopback_dns(host, *arguments, **options):
        asked.append(host)
        return resolve("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_dns)
    outbound.post(f"http://hook.test:{receiver.port}/", b"hello", {})
    assert asked == ["hook.test", "127.0.0.1"]
    assert receiver.posts[0].headers["Host"] == f"hook.test:{receiver.port}"


def test_a_redirect_is_not_followed(receiver):
    with Receiver() as elsewhere:
        receiver.status, receiver.headers = 307, {"Location": elsewhere.url}
        with pytest.raises(Setback, match="Redirects are not followed"):
            outbound.post(receiver.url, b"", {})
    assert elsewhere.posts == []


def test_a_receiver_that_drips_its_answer_is_cut_off(receiver, monkeypatch):
    def drip(stream):
        stream.write(b"HTTP/1.1")
        for _ in range(400):
            stream.write(b" ")
            time.sleep(0.05)
        stream.write(b"200 OK\r\n\r\n")

    monkeypatch.setattr(outbound, "TIMEOUT", 0.3)
    receiver.before_answering = drip
    with pytest.raises(Setback, match="could not be reached"):
        outbound.post(receiver.url, b"", {})


def test_https_checks_the_certificate_against_the_name(settings, tmp_path, monkeypatch):
    settings.ALLOW_PRIVATE_WEBHOOKS = True
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    command = [program("openssl"), *make.split(), "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([*command, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Receiver(tls) as receiver:
        with pytest.raises(Setback, match="SSLCertVerificationError"):
            outbound.post(f"https://localhost:{receiver.port}/", b"untrusted", {})
        monkeypatch.setattr(
            outbound, "_tls", lambda: ssl.create_default_context(cafile=certificate)
        )
        with pytest.raises(Setback, match="SSLCertVerificationError"):
            outbound.post(f"https://127.0.0.1:{receiver.port}/", b"wrong name", {})
        outbound.post(f"https://localhost:{receiver.port}/", b"hello", {})
    assert [post.body for post in receiver.posts] == [b"hello"]


def test_a_proxy_in_the_environment_is_not_used(receiver, monkeypatch):
    with Receiver() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        outbound.post(receiver.url, b"", {})
    assert (len(receiver.posts), proxy.posts) == (1, [])


def test_the_body_of_an_answer_is_not_waited_for(receiver):
    finished = threading.Event()

    def promise_a_body(stream):
        stream.write(b"HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\n")
        finished.wait(10)

    receiver.before_answering = promise_a_body
    outbound.post(receiver.url, b"", {})  # would raise after its 5 s
    finished.set()
    assert len(receiver.posts) == 1


def test_an_answer_that_is_not_http_is_a_setback(receiver):
    receiver.before_answering = lambda stream: stream.write(b"220 ready\r\n\r\n")
    with pytest.raises(Setback, match="could not be reached"):
        outbound.post(receiver.url, b"", {})


def test_a_sloppy_answer_still_means_that_the_post_was_taken(receiver):
    receiver.before_answering = lambda stream: stream.write(b"HTTP/1.0 204 OK\r\n\r\n{}")
    outbound.post(receiver.url, b"", {})
    assert len(receiver.posts) == 1
