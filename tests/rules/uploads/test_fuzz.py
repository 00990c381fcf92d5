"""Whatever the bytes, a reader gives a result or a refusal, quickly and in little memory."""

import gzip
import io
import os
import time
import tracemalloc
import zipfile
from contextlib import suppress
from random import Random

import pytest

from rules.errors import Refusal
from rules.uploads.key_writer import write_key
from rules.uploads.map_file import read_map
from rules.uploads.map_reading import to_map
from rules.uploads.table_file import read_tables
from tests.rules.uploads import test_map_file as maps
from tests.rules.uploads import test_several_tables as tables
from tests.rules.uploads.workbooks import archive, wxx, xlsx

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1_000))
SEEDS = [
    *(form.format(a="Day", b="Woods").encode() for form in tables.FORMS.values()),
    *maps.FILES.values(),
    maps.TEXT_MAPPER.encode(),
    write_key(maps.MAP),
    xlsx({"Forest": tables.ROWS}),
    wxx([[1, 2]], '<labels><label><location x="150" y="150"/>Vale</label></labels>'),
    b'{"name": "A", "formula": "1d2", "results": [{"range": [1, 2], "text": "[[1d4]] elk"}]}',
    b"---\na: b\n---\n# A\n1. `dice: [[A#^b]]`\n   - x\n2. *Elk*\n^b\n> |a|\n> |-|\n> |b|",
]
PIECES = [piece.encode() for piece in [*"019-+,;|\t\n\"'%.:#*[]<>`²\x02 \u200b", "", "d", "\n\n"]]
PIECES += [b"99999", b"Roll", b"Hex", b"Night", b"Region", b"\xff", b"\n- ", b"\n# ", b"2d6"]


def damaged(data, random):
    if data.startswith(b"PK") and random.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as source:
            parts = {name: source.read(name) for name in source.namelist()}
        name = random.choice(list(parts))
        return archive(parts | {name: damaged(parts[name], random)})
    if data.startswith(b"\x1f\x8b") and random.random() < 0.8:
        text = damaged(gzip.decompress(data).decode("utf-16").encode(), random)
        return gzip.compress(text.decode(errors="replace").encode("utf-16"), mtime=0)
    for _ in range(random.choice([1, 1, 3, 8])):
        at = random.randrange(len(data) + 1)
        data = data[:at] + random.choice(PIECES) + data[at + random.choice([0, 1, 1, 9]) :]
    return data


def outcomes(data):
    read = set()
    with suppress(Refusal):
        read_tables(data)
        read.add("table")
    with suppress(Refusal):
        to_map(read_map(data), "Map")
        read.add("map")
    return read or {"refused"}


def test_a_damaged_file_gives_a_result_or_a_refusal():
    random = Random(17)
    seen = [outcomes(damaged(random.choice(SEEDS), random)) for _ in range(ROUNDS)]
    assert set().union(*seen) == {"table", "map", "refused"}


@pytest.mark.parametrize("piece", ["[", "|", "%% ", "<!--", '"\n', "1,", "- a:\n", "> ", " ", "-"])
def test_a_repetitive_file_takes_little_time_and_memory(piece):
    outcomes(b"# a\n*b*")  # The libraries load.
    started = time.process_time()
    tracemalloc.start()
    outcomes(("a" + piece * (20_000 // len(piece)) + "a").encode())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50 * 2**20
    assert time.process_time() - started < 5
