"""Text comes back as it was saved, whatever its encoding and however long the file."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.saved_files import cells, load

from specgen import SpecgenError
from specgen.files.text_files import read_text

WESTERN = ["id", "3.50", "Zürich", "€5", "São", "£3", "“x”", "½", "°", "Ærø", "™", "$", "##", "?"]
OTHERS = ["東京", "имя", "🙂", "→", "Łódź", "عربي", "✓"]
PLAIN_ROWS = "plain,1\n" * 20_000


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("encodings") / "notes.txt"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-16-be", "cp1252"]
)
@given(data=st.data())
@settings(max_examples=40, deadline=None, derandomize=True)
def test_a_short_text_is_read_as_it_was_saved(path, encoding, data):
    words = WESTERN if encoding.endswith(("le", "be", "1252")) else WESTERN + OTHERS
    text = "name\n" + " ".join(data.draw(st.lists(st.sampled_from(words), max_size=6)))
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_the_byte_order_is_not_left_to_statistics(path, encoding):
    path.write_bytes("name\nid €5 €5 €5".encode(encoding))
    assert read_text(path) == "name\nid €5 €5 €5"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_across_the_end_of_the_sample_is_read(path, encoding, shift):
    text = "a" * shift + "Tokyo 東京🙂\n" * 9000
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text


def test_one_windows_letter_at_the_end_of_a_long_table_is_read_with_a_warning(tmp_path):
    content = f"city,n\n{PLAIN_ROWS}Köln,2\n".encode("cp1252")
    catalog, _ = load(tmp_path, {"data/t.csv": content})
    assert cells(catalog, "t")[-1] == ("Köln", 2)
    assert "it is read as Windows-1252" in str(catalog.warnings[0])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", f"city,n\nZürich,1\n{PLAIN_ROWS * 2}".encode() + b"K\xf6ln,2\n"),
        ("t.jsonl", '{"city": "Zürich"}\n'.encode() * 70_000 + b'{"city": "K\xf6ln"}'),
        ("t.csv", b"city\n\x81\x8d\n"),
    ],
    ids=["a late bad byte in CSV", "a late bad byte in JSON", "no known encoding"],
)
def test_a_table_that_does_not_decode_is_refused_with_the_setting(tmp_path, name, content):
    with pytest.raises(SpecgenError, match="name its encoding"):
        load(tmp_path, {f"data/{name}": content})
