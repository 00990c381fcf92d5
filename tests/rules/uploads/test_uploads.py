import json
from random import Random

import pytest

from rules import limits
from rules.errors import Refusal
from rules.uploads.decoding import decode, read_json

TEXT = "Roll;Encounter\r\n1-2;Doña Inés’s goats\r\n3;A café, shuttered\r\n"
DOCUMENT = {"name": "Inés\n", "levels": [1, -2.5e-9, True, None], "calc": {"move": [5, 4]}}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT
    assert read_json(json.dumps(DOCUMENT, ensure_ascii=False).encode(encoding)) == DOCUMENT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["• Elk\n• Bog\n", "1;×2 (big) ™\n", "1,“Bär”\n2,…\n"])
def test_a_short_file_that_is_mostly_punctuation_is_read_as_written(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"PK\x03\x04\x14\x00", "xlsx"),
        (b"{\\rtf1\\ansi Wolves}", "rich text"),
        (bytes(range(256)), "isn't text"),
        (b"ST 11; DX 12", "not JSON"),
        (b'{\n"a": 1\n"b": 2}', "line 3"),
        (b"[" + b"9" * 5_000 + b"]", "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_json(data)


def test_a_file_past_the_upload_limit_is_refused():
    with pytest.raises(Refusal, match="8 MiB"):
        decode(b"a" * (limits.UPLOAD_BYTES + 1))


def test_json_that_ends_early_is_called_cut_off_wherever_it_ends():
    whole = json.dumps(DOCUMENT).encode()
    for length in range(1, len(whole)):
        with pytest.raises(Refusal, match="cut off"):
            read_json(whole[:length])


@pytest.mark.parametrize("depth", [limits.JSON_DEPTH + 1, 100_000])
def test_nesting_is_read_up_to_the_limit_and_no_further(depth):
    assert read_json(b"[" * limits.JSON_DEPTH + b"]" * limits.JSON_DEPTH)
    with pytest.raises(Refusal, match="64 levels"):
        read_json(b"[" * depth + b"]" * depth)


def test_damaged_json_gives_a_document_or_a_refusal():
    random = Random(1)
    outcomes = set()
    for _ in range(300):
        data = bytearray(json.dumps(DOCUMENT).encode(random.choice(["utf-8", "utf-16"])))
        data[random.randrange(len(data))] = random.randrange(256)
        try:
            outcomes.add(type(read_json(bytes(data))))
        except Refusal:
            outcomes.add(Refusal)
    assert outcomes == {dict, Refusal}


def test_a_gca_file_is_named_with_what_to_send_instead():
    with pytest.raises(Refusal, match=r"GCA.*stat block"):
        read_json(b'<?xml version="1.0"?>\n<gca5><character/></gca5>')
