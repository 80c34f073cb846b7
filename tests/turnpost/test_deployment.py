"""An https site behind a reverse proxy."""

import requests

from tests.support.site import Site

SITE = "https://games.example.org"
PROXY = {"Host": "games.example.org", "X-Forwarded-Proto": "https"}


def test_the_deploy_check_is_clean(tmp_path):
    with Site(tmp_path, SITE_URL=SITE) as site:
        assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout


def test_signing_in_works_with_the_headers_that_a_proxy_sends(tmp_path):
    with Site(tmp_path, SITE_URL=SITE) as site:
        site.serve()
        link = site.run("signin", "ada@example.org").stdout.strip().replace(SITE, site.url)

        def ask(method, headers, **more):
            return requests.request(method, link, headers=headers, allow_redirects=False, **more)

        assert ask("GET", {"Host": PROXY["Host"]}).headers["Location"].startswith(SITE)
        assert ask("GET", PROXY | {"Host": "elsewhere.example"}).status_code == 400
        csrf = ask("GET", PROXY).headers["Set-Cookie"].split(";")[0]
        form = {"csrfmiddlewaretoken": csrf.partition("=")[2]}
        answer = ask("POST", PROXY | {"Cookie": csrf, "Origin": SITE}, data=form)
        assert answer.status_code == 302
        assert "sessionid=" in answer.headers["Set-Cookie"]
        assert answer.headers["Set-Cookie"].count("Secure") == 2
