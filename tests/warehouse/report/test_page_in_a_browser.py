"""The report in Chromium: with every kind of study, its notices, and names that try to be markup."""

import io
import re
import shutil
from contextlib import contextmanager

import duckdb
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

from curvehouse.report import charts
from curvehouse.report.page import html, write_report
from curvehouse.report.sections import Summary, Table
from support import query

FLAGS = """--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
    --disable-sync"""
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
HOSTILE = """</script><img src=x onerror="document.title='run'"> a.b[0] "'+datum+'\\ <!--"""
# The text of every cell and chart label that reaches past the page, or past its own box.
CUT_OFF = """() => [...document.querySelectorAll('td, th, svg text')].filter(node => {
    const own = node.getBoundingClientRect(), box = node.closest('.rows, svg').getBoundingClientRect();
    const right = Math.min(box.right, document.documentElement.clientWidth);
    return node.checkVisibility({opacityProperty: true}) && (own.right > right + 1 || own.left < box.left - 1);
}).map(node => node.textContent)"""
SHOWN_CELLS = """() => [...document.querySelectorAll('figure > .rows')].map(box => [...box.querySelectorAll('tbody tr')]
    .filter(row => row.checkVisibility()).flatMap(row => [...row.cells].slice(box.dataset.names)
    .map(cell => `${row.cells[0].textContent} ${row.closest('table').rows[0].cells[cell.cellIndex].textContent} `
        + cell.textContent)).sort())"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS.split())


@pytest.fixture(scope="module")
def report(demo, tmp_path_factory):
    path = shutil.copy(demo, tmp_path_factory.mktemp("page") / "w.duckdb")
    with duckdb.connect(path) as connection:
        connection.execute("update ops.runs set warning = 'FRED-MD is not up to date.'")
        for table in ("results.fits", "staging.int_close_outlooks"):
            connection.execute(f"update {table} set is_stale = true")
    return write_report(path, None)


@contextmanager
def opened(browser, path, **device):
    """Fails on any error or warning, which a blocked request or script would be."""
    page, complaints = browser.new_page(offline=True, **device), []
    page.set_default_timeout(120_000)
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.goto(path.as_uri())
    page.wait_for_selector("body.is-drawn")
    yield page
    page.close()
    assert not complaints


@pytest.fixture(scope="module")
def desktop(browser, report):
    with opened(browser, report, viewport={"width": 1280, "height": 900}) as page:
        yield page


def test_the_first_screen_holds_the_notices_and_the_whole_summary(desktop, report):
    assert report.stat().st_size < 3e6
    notices = " ".join(desktop.locator("#summary .notice").all_inner_texts())
    assert all(words in notices for words in ("FRED-MD is not up to date", "stale", "SIMULATED"))
    box = desktop.locator("#summary").bounding_box()
    assert box["y"] + box["height"] <= 900
    titles = " ".join(desktop.locator("h3").all_inner_texts())
    assert all(study in titles for study in ("macro_small", "bonds_small", "cycle_small", "daily_small"))
    assert not desktop.evaluate(CUT_OFF)


def test_every_chart_and_table_is_marked_as_simulated(desktop):
    marks = desktop.evaluate(
        "[...document.querySelectorAll('.plot, .rows')].map(box => getComputedStyle(box, '::after').content)"
    )
    assert set(marks) == {'"SIMULATED"'}
    assert all(caption.endswith("(simulated)") for caption in desktop.locator("figcaption").all_inner_texts())


def test_every_chart_answers_a_hover_with_a_row_of_its_table(desktop):
    figures = desktop.locator("figure.chart").all()
    assert len(figures) > 15
    for figure in figures:
        plot = figure.locator("svg")
        plot.scroll_into_view_if_needed()
        desktop.evaluate("new Promise(requestAnimationFrame)")  # scrolling hides the tip
        plot.hover(position={"x": 400, "y": 15}, force=True)
        expect(desktop.locator("#tip")).to_be_visible()
        name, *values = desktop.locator("#tip").text_content().split("\n")
        rows = figure.evaluate(
            "f => [...f.querySelectorAll('tbody tr')].map(r => [...r.cells].map(c => c.textContent))"
        )
        [cells] = [cells for first, *cells in rows if first == name]
        assert [value.rpartition(": ")[2] for value in values] == [cell for cell in cells if cell != "-"]


def test_a_model_keeps_one_colour_in_light_and_in_dark(desktop):
    colours = """[...document.querySelectorAll('figure.chart')].flatMap(figure => {
        const lines = [...figure.querySelectorAll('.mark-line path')].map(line => getComputedStyle(line).stroke);
        return [...figure.querySelectorAll('.legend li')].map((item, i) =>
            [item.textContent, lines[i], getComputedStyle(item, '::before').borderTopColor]) })"""
    found = {}
    for scheme in ("dark", "light"):
        desktop.emulate_media(color_scheme=scheme)
        lines = pd.DataFrame(desktop.evaluate(colours), columns=["name", "line", "legend"])
        assert lines["name"].value_counts()["Combined forecast"] > 4
        assert (lines["line"] == lines["legend"]).all()
        assert lines.groupby("name")["line"].nunique().max() == 1
        paper = desktop.evaluate("getComputedStyle(document.body).backgroundColor")
        found[scheme] = max(map(int, re.findall(r"\d+", paper))), set(lines["line"])
    assert found["dark"][0] < 50 < 250 < found["light"][0]
    assert not found["dark"][1] & found["light"][1]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_whole_with_the_summary_on_the_first_page(desktop, paper):
    pages = PdfReader(io.BytesIO(desktop.pdf(format=paper))).pages
    first, *rest = ("".join(page.extract_text().split()) for page in pages)
    for words in desktop.locator("#summary :is(p, h1, figcaption):visible").all_inner_texts():
        assert "".join(words.split()).replace("fi", "") in re.sub("fi|\ufb01", "", first)
    assert "Rangesandprobabilities" not in first
    assert "notinvestmentadvice" in rest[-1]

    desktop.emulate_media(media="print")
    desktop.set_viewport_size({"width": int(float(pages[0].mediabox.width) * 96 / 72 - 24 / 25.4 * 96), "height": 900})
    cut_off = desktop.evaluate(CUT_OFF)
    desktop.emulate_media(media="null")
    desktop.set_viewport_size({"width": 1280, "height": 900})
    assert not cut_off


def test_a_phone_shows_every_figure_beside_its_row_name_and_answers_a_tap(browser, desktop, report, demo):
    with opened(browser, report, **PHONE) as phone:
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
        assert phone.locator(".is-split").count()
        assert phone.evaluate(SHOWN_CELLS) == desktop.evaluate(SHOWN_CELLS)

        curve = phone.locator("#summary svg").first
        curve.scroll_into_view_if_needed()
        phone.evaluate("new Promise(requestAnimationFrame)")
        curve.tap(position={"x": 305, "y": 60}, force=True)
        [(close, forecast, forward)] = query(
            demo,
            """select latest_pct, forecast_pct, forward_pct from marts.latest_outlook
            where basis = 'par' and target = '30y' and target_month = '2019-01-01'""",
        ).to_numpy()
        for words in ("30y", f"Actual: {close:.2f}", f"forecast: {forecast:.2f}", f"Forwards: {forward:.2f}"):
            expect(phone.locator("#tip")).to_contain_text(words)

        phone.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        phone.wait_for_selector("details .is-split")
        assert not phone.evaluate(CUT_OFF)


def test_a_users_names_stay_text(browser, tmp_path):
    rows = pd.DataFrame({"name": HOSTILE, HOSTILE: [1, 2], "ratio": [0.5, 1.5], "p": 0.5})
    drawn = [
        charts.lines(HOSTILE, rows.iloc[:, :3], HOSTILE, HOSTILE),
        charts.bars(HOSTILE, rows[["name", "ratio"]][:1], HOSTILE),
        charts.heat_map(HOSTILE, rows, HOSTILE),
    ]
    with duckdb.connect() as connection:
        connection.execute(
            """create schema ops; create table ops.warehouse as select false as is_simulated;
            create table ops.runs as select timestamp '2026-01-01' as finished_at"""
        )
        summary = Summary(HOSTILE, HOSTILE, HOSTILE, [HOSTILE], [Table(HOSTILE, rows)], drawn, [HOSTILE])
        (path := tmp_path / "page.html").write_text(html(connection, summary, [], []), encoding="utf-8")
    with opened(browser, path) as page:
        page.locator("svg").first.hover(force=True)
        expect(page.locator("#tip")).to_contain_text(HOSTILE)
        assert (page.title(), page.locator("img, .mark").count()) == (HOSTILE, 0)
        assert all(HOSTILE in chart.locator("text").all_text_contents() for chart in page.locator("svg").all())
