"""Bytes become the text that was saved."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.files.text import decode

LOOKS_LIKE_ANOTHER_ENCODING = [
    "Café\n# coding: latin-1",
    '<meta charset="windows-1251"> Café ♥',
    '<meta charset="utf-16">',
    "+AGE-b ~{ab~} \x1b$B",
]


@pytest.mark.parametrize("notes", LOOKS_LIKE_ANOTHER_ENCODING)
def test_a_saved_variant_is_utf_8_whatever_its_notes_say(notes, tmp_path):
    wb.save_variant(wb.rules("pig").named("", notes), tmp_path / "variant.toml")
    assert wb.load_variant(tmp_path / "variant.toml").notes == notes


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=8))
def test_utf_8_is_never_taken_for_anything_else(name):
    assert decode((text := f"Name,Value\n{name},3\n").encode())[0] == text


def test_an_accent_at_the_end_of_a_long_file_counts():
    text = "Name,Value\n" + "Scout,3\n" * 100_000 + "Café,4\n"
    assert decode(text.encode())[0] == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [(bytes(range(32)) * 8, "not a text file"), ("Name,Value\n".encode("utf-16")[:-1], "cut off")],
)
def test_what_is_no_whole_text_is_refused_with_its_cause(data, cause):
    with pytest.raises(wb.WorkbenchError, match=cause):
        decode(data)
