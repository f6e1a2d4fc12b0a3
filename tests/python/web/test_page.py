"""The web page in a headless Chromium. scripts/test-web builds it."""

import functools
import http.server
import os
import re
import shutil
import threading
from pathlib import Path

import numpy as np
import onnx
import pytest

from support import ROOT, assert_equivalent, evaluate, parse, random_feed, run, run_json, write
from support.command import findings_of

pytestmark = pytest.mark.web

MODELS = ROOT / "examples" / "models"


@pytest.fixture(scope="module")
def address():
    handler = functools.partial(
        http.server.SimpleHTTPRequestHandler, directory=ROOT / "build-web" / "site"
    )
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, address):
    """Also asserts that the page only ever reads its own files, and that no script fails."""
    with browser.new_context(viewport={"width": 1280, "height": 640}) as context:
        requests, errors = [], []
        context.on("request", lambda request: requests.append((request.method, request.url)))
        context.on("weberror", lambda failure: errors.append(failure.error))
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("filechooser", lambda _: None)  # Playwright takes a moment to start intercepting.
        page.goto(address)
        page.wait_for_selector("#target option[value='onnx']", state="attached")
        yield page
    assert errors == []
    assert {(method, url.startswith(address)) for method, url in requests} == {("GET", True)}


def answer(page, words):
    """Waits for a status with these words."""
    return page.locator("#status", has_text=re.compile(words)).inner_text()


def choose(page, *paths):
    page.set_input_files("#files", list(paths))


def download(page, button):
    page.get_by_role("button", name=button).click()
    answer(page, "^Made")
    paths = []
    for link in page.get_by_role("link").all():
        with page.expect_download() as started:
            link.click()
        paths.append(Path("downloads", started.value.suggested_filename))
        started.value.save_as(paths[-1])
    return next(path for path in paths if path.suffix == ".onnx")


def test_the_runtimes_are_those_of_the_library(page):
    listed = page.eval_on_selector_all("#target option", "all => all.map(option => option.value)")
    assert listed[1:] == [target["name"] for target in run_json("targets")["targets"]]


def test_yolo_is_explained_drawn_and_repaired(page):
    page.get_by_role("button", name="Try an example").click()
    assert "1 error" in answer(page, "trt8.4")
    assert "needs the bias of Conv to be an initializer" in page.inner_text("article")
    assert "Identity" in page.locator("article svg .op").all_text_contents()
    assert page.text_content("article svg .marked .op") == "Conv"
    if "WEB_SCREENSHOT" in os.environ:
        page.screenshot(path=ROOT / os.environ["WEB_SCREENSHOT"])

    fixed = download(page, "Repair")
    run("fix", MODELS / "yolo_head.onnx", "expected.onnx", "--target", "trt8.4")
    assert fixed.read_bytes() == Path("expected.onnx").read_bytes()
    run("check", fixed, "--target", "trt8.4")


def test_deta_is_repaired_by_keyboard_alone(page):
    page.keyboard.press("Tab")
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Space")
    chooser.value.set_files(MODELS / "deta_rank.onnx")
    answer(page, "for onnx")
    for _ in range(2):
        page.keyboard.press("Tab")
    page.keyboard.type("onnxruntime")
    assert "1 error" in answer(page, "for ort")
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "0 errors" in answer(page, "^Made")
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    started.value.save_as("fixed.onnx")

    reference = onnx.load(MODELS / "deta_rank.reference.onnx")
    feed = random_feed(reference)
    for name, expected in evaluate(reference, feed).items():
        assert np.array_equal(evaluate(Path("fixed.onnx"), feed)[name], expected)


def test_the_whole_deta_is_repaired_of_what_its_log_says(page):
    choose(page, MODELS / "deta.onnx", MODELS / "deta.log")
    answer(page, "for trt")
    assert "slice-axes-not-constant" in page.inner_text("#results")
    fixed = download(page, "Repair")
    remaining = findings_of("check", fixed, "--target", "trt8.6")
    assert "slice-axes-not-constant" not in {finding["rule"] for finding in remaining}


def test_a_stated_count_reaches_the_repair(page):
    choose(page, MODELS / "deta.onnx", MODELS / "deta.log")
    answer(page, "for trt")
    page.fill("#counts", "thirty")
    page.get_by_role("button", name="Repair").click()
    answer(page, 'not "thirty"')

    page.fill("#counts", "/deta/model/NonZero_1 = 30")
    fixed = download(page, "Repair")
    flags = ["--from-log", MODELS / "deta.log", "--count", "/deta/model/NonZero_1=30"]
    run("fix", MODELS / "deta.onnx", "expected.onnx", *flags)
    assert fixed.read_bytes() == Path("expected.onnx").read_bytes()


def test_a_log_alone(page):
    page.fill("#log", (MODELS / "retinanet3d.log").read_text())
    page.get_by_role("button", name="Check").click()
    answer(page, "^The log shows 1 error")
    assert "builder-no-implementation" in page.inner_text("article")


def test_external_data_is_asked_for_read_and_written(page):
    model = parse(
        "g (float[50000] x) => (float[50000] y) { t = Identity(x)  y = Add(t, w) }",
        weights={"w": np.arange(50000, dtype="f")},
    )
    onnx.save(model, "größe.onnx", save_as_external_data=True, location="weights.bin")
    choose(page, "größe.onnx")
    answer(page, "weights.bin")
    choose(page, "weights.bin")
    answer(page, "0 errors")
    simplified = onnx.load(download(page, "Simplify"))
    assert len(simplified.graph.node) == 1
    assert_equivalent(onnx.load("größe.onnx"), simplified)


def test_a_weight_as_large_as_an_embedding(page):
    count = 30_000_000
    model = parse(
        f"g (float[{count}] x) => (float[{count}] y) {{ t = Identity(x)  y = Add(t, w) }}",
        weights={"w": np.arange(count, dtype="f")},
    )
    choose(page, write(model))
    answer(page, "0 errors")
    assert onnx.load(download(page, "Simplify")).graph.initializer == model.graph.initializer


def test_names_stay_text(page):
    name = "<img src=x onerror=alert(1)>"
    model = parse("g (float[2] x) => (float[2] y) { t = Relu(x)  y = Odd(t) }")
    for number, node in enumerate(model.graph.node):
        node.name = f"{name}{number}"
    choose(page, write(model))
    answer(page, "1 error")
    assert name in page.inner_text("article code") and name in page.text_content("article svg")
    assert page.locator("img").count() == 0


def test_what_is_too_large_or_no_model_is_refused(page):
    with open("huge.onnx", "wb") as file:
        file.truncate(2_100_000_000)
    choose(page, "huge.onnx")
    assert "2.1 GB" in answer(page, "more than this browser can hold")

    Path("page.onnx").write_text("<!doctype html>")
    choose(page, "page.onnx")
    answer(page, "web page")


def test_a_job_shows_its_progress_and_can_be_cancelled(page):
    held = []
    page.context.route("**/onnxsurg.wasm", lambda route: held.append(route))
    choose(page, MODELS / "yolo_head.onnx")
    page.get_by_role("progressbar").wait_for()
    page.get_by_role("button", name="Cancel").click()
    answer(page, "Cancelled")
    assert not page.get_by_role("progressbar").is_visible()
