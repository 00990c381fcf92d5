"""Turn an uploaded file into text or JSON, or say what it is instead."""

import json
import re

from rules import limits
from rules.errors import Refusal
from rules.text import COLOUR_CODE

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEND = (
    "Send a table or a map as CSV, plain text, .xlsx or .ods, "
    "and a character as the file its builder saves."
)
_NOT_TEXT = {
    "a PDF": re.compile(rb"%PDF-"),
    "a picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP", re.S),
    "a picture or a video": re.compile(rb"\0...ftyp", re.S),
    "a zip archive, or a workbook or document such as .xlsx or .docx": re.compile(rb"PK\x03\x04"),
    "an .xls or password-protected workbook, or a .doc document": re.compile(rb"\xd0\xcf\x11\xe0"),
    "a compressed archive": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a"),
    "rich text (.rtf)": re.compile(rb"\{\\rtf"),
}
# What is left of a number, true, false, null or an escape when the file ends inside it.
_UNFINISHED = re.compile(r"[\w.+\\-]{0,12}")


def require_small(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refusal(f"A file can have {limits.UPLOAD_BYTES // 2**20} MiB. Send a smaller one.")


def decode(data: bytes) -> str:
    """Read a file saved as UTF-8, UTF-16 or Windows-1252."""
    require_small(len(data))
    for kind, signature in _NOT_TEXT.items():
        if signature.match(data):
            raise Refusal(f"That file is {kind}, which I can't read. {_SEND}")
    # Imported here, because a bot that is sent no file has no use for its megabytes.
    from charset_normalizer import from_bytes

    # A short table is mostly digits and punctuation, which the library would score as noise.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = max(matches, key=lambda match: match.multi_byte_usage, default=None)
    if match is None or "\0" in (text := COLOUR_CODE.sub("", str(match))):
        raise Refusal("That file isn't text that I can read. Save it as UTF-8 and send it again.")
    if not text.strip():
        raise Refusal("That file is empty. Save it again and send the new copy.")
    return text


def read_json(data: bytes) -> object:
    text = decode(data).rstrip()
    try:
        document: object = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise _broken(error) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise Refusal("That file has a number too long to read. Export it again.") from None
    _check_depth(document)
    return document


def _broken(error: json.JSONDecodeError) -> Refusal:
    if re.search(r"<gca\d", error.doc[:500], re.IGNORECASE):
        return Refusal(
            "That is a GURPS Character Assistant (GCA) file, which I can't read. Export the "
            "character from GCA as text, and paste that stat block into the stats option of "
            "/character add."
        )
    if not error.doc.lstrip().startswith(("{", "[")):
        return Refusal("That file is not JSON. Send the file as its program saved or exported it.")
    ran_out = error.msg != "Extra data" and _UNFINISHED.fullmatch(error.doc, error.pos)
    if ran_out or error.msg.startswith("Unterminated string"):
        return Refusal("That file is cut off before its end. Save it again and send all of it.")
    return Refusal(
        f"That file is not valid JSON: it breaks at line {error.lineno:,}, column {error.colno:,}. "
        "Export it again and send it unchanged."
    )


def _check_depth(document: object) -> None:
    level = [document]
    for _ in range(limits.JSON_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
    if level:
        raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal(
        f"That file is nested more than {limits.JSON_DEPTH} levels deep. Send one with fewer."
    )
