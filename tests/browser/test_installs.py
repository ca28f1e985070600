"""The page as the manual has it installed: without the extra ``fast``, and behind nginx."""

import os
import re
import shutil
import socket
import subprocess
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from programs import ROOT
from serving import PATIENCE, serve_command, serving

NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    %s
}"""


def test_a_hint_without_the_extra_fast(new_tab, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with serve_command(tmp_path / "saves") as (site, _):
        tab = new_tab(site=site).start("klondike", seed=1)
        assert "expert" not in tab.until(lambda view: "hints" in view)["hints"]
        with tab.page.expect_response("**/api/act") as answer:
            tab.button("Hint").click()
        assert answer.value.json()["text"].startswith("Hint: ")


@pytest.fixture
def behind_nginx(tmp_path, monkeypatch):
    """Run the manual's FastAPI site behind its nginx recipe, and return the public address."""
    assert shutil.which("nginx"), "this test needs nginx on the PATH: apt-get install nginx-light"
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/browser.md").read_text("utf-8")
    [program], [recipe] = (
        re.findall(rf"(?s)```{kind}\n(.*?)```", manual) for kind in ("python", "nginx")
    )
    exec(program, example := {})
    certificate = "-x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout site.key -out site.pem"
    subprocess.run(["openssl", "req", *certificate.split()], check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving(example["site"]) as site:
        ours = {
            "443": f"127.0.0.1:{port}",
            ":8000": f":{site.port}",
            "/etc/ssl/cards.example.org": "site",
        }
        for theirs, own in ours.items():
            recipe = recipe.replace(theirs, own)
        (tmp_path / "nginx.conf").write_text(NGINX % recipe)
        with subprocess.Popen(
            ["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        ) as nginx:
            try:
                deadline = time.monotonic() + PATIENCE
                while not (tmp_path / "nginx.pid").exists():
                    assert nginx.poll() is None
                    assert time.monotonic() < deadline
                    time.sleep(0.05)
                yield f"https://127.0.0.1:{port}/club/cards"
            finally:
                nginx.terminate()


def test_the_manuals_nginx_recipe(behind_nginx, new_tab):
    tab = new_tab(site=SimpleNamespace(url=behind_nginx), ignore_https_errors=True)
    tab.page.goto(f"{behind_nginx}#new/klondike")  # with no slash, so it is redirected
    tab.button("Deal").click()
    assert tab.until(lambda view: "game" in view)["game"] == "klondike"
    expect(tab.page).to_have_url(re.compile(f"^{behind_nginx}/#seat/"))
