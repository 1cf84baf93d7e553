"""One document says the same in each of its forms."""

import html
import io
import re

import htpy as h
import pypdf
import pytest

import workbench as wb
from workbench.documents import document
from workbench.documents.document import Run
from workbench.documents.html import as_html, render
from workbench.documents.markdown import as_markdown, parse
from workbench.documents.pdf.paper import Paper
from workbench.documents.pdf.typesetter import Typesetter
from workbench.documents.text import as_text

NASTY = '<b>Ace</b> & "Jo\'s" *1*'


def on_a_page(blocks):
    return html.unescape(re.sub("<[^>]*>", " ", render(as_html(blocks))))


def through_markdown(blocks):
    return as_text(parse(as_markdown(blocks, "pictures")[0]))


def on_paper(blocks):
    setter = Typesetter(Paper.named("A4", "Label"))
    pdf = pypdf.PdfReader(io.BytesIO(setter.pdf("Title", setter.story(blocks))))
    return " ".join(page.extract_text() for page in pdf.pages)


def words(form, blocks):
    return " ".join(form(blocks).split())


FORMS = [as_text, on_a_page, through_markdown, on_paper]


@pytest.mark.parametrize("form", FORMS)
def test_text_stays_text_in_every_kind_of_block(form):
    blocks = [
        document.heading(NASTY),
        document.item(NASTY),
        document.box({"title": NASTY}, document.note(NASTY), *document.small_print(NASTY)),
        *document.table([NASTY], [[NASTY]], [NASTY]),
    ]
    assert words(form, blocks).count(NASTY) == 6


@pytest.mark.parametrize("form", FORMS)
def test_only_a_browser_shows_what_is_meant_for_a_screen(form):
    chart = document.on_screen(h.div["drawn"], document.paragraph("listed"))
    blocks = [chart, document.paragraph(Run("fixed", screen=h.button["live"]))]
    assert ("drawn live" if form is on_a_page else "listed fixed") in words(form, blocks)


@pytest.fixture(scope="module")
def report():
    """In so short a race, the first seat is well ahead."""
    return wb.report(wb.rules("pig").tweak({"goal": 10}), 400, progress=False)


@pytest.mark.parametrize("form", FORMS)
def test_the_report_takes_every_form_that_a_rulebook_does(form, report):
    said = words(form, report.blocks())
    assert report.findings
    for finding in report.findings:
        assert finding.text in said
    for figure in report.chart("wins_by_seat_2").figures:
        assert f"{figure.label} {figure.text}" in said
