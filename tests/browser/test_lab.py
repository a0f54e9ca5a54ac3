"""What `make lab` gives, in a real JupyterLab with a real kernel."""

import os
import shlex
import signal
import socket
import subprocess
import time

import pytest
from book_files import CHAPTERS, ROOT
from playwright.sync_api import expect


@pytest.fixture
def lab(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    token = os.urandom(16).hex()
    settings = tmp_path / "settings" / "@jupyterlab" / "notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    options = [
        *["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"],
        *["--expose-app-in-browser", f"--IdentityProvider.token={token}"],
        *["--LabApp.news_url=", "--LabApp.extension_manager=readonly"],
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        f"--LabApp.user_settings_dir={tmp_path / 'settings'}",
        f"--LabApp.workspaces_dir={tmp_path / 'layouts'}",
    ]
    variables = [f"WORKSPACE={tmp_path / 'mine'}", f"LAB_OPTIONS={shlex.join(options)}"]
    command = ["make", "-C", ROOT, "lab", *variables]
    with subprocess.Popen(command, start_new_session=True) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield lambda path: f"http://127.0.0.1:{port}/lab/tree/{path}?token={token}"
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def test_run_all_reaches_the_end_and_widgets_are_live(browser, lab):
    page = browser.new_page()
    page.set_default_timeout(180_000)
    page.goto(lab(CHAPTERS[0].relative_to(ROOT / "chapters").as_posix()))
    page.get_by_text("| Idle").wait_for()
    page.evaluate("() => jupyterapp.commands.execute('notebook:run-all-cells')")
    checks = CHAPTERS[0].read_text("utf-8").count("with check():")
    expect(page.locator(".jp-OutputArea", has_text="Not solved yet")).to_have_count(
        checks
    )
    expect(page.locator("details > summary", has_text="Solution").first).to_be_visible()
    expect(
        page.locator(".jp-OutputArea code", has_text="def count_ngrams")
    ).to_be_visible()

    widget = page.locator(".widget-vbox").first
    expect(widget).to_contain_text("writes “were”")
    widget.locator(".noUi-handle").press("ArrowRight")
    expect(widget).to_contain_text("writes “where”")
    widget.locator("select").select_option(label="they")
    expect(widget).to_contain_text("writes “were”")
