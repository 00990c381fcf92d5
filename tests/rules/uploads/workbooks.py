"""The smallest workbooks and Worldographer maps that open."""

import gzip
import io
import zipfile
from xml.sax.saxutils import escape

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def archive(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as target:
        for name, text in parts.items():
            target.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def xlsx(sheets, strings=""):
    """`sheets` maps names to rows of values, or to their XML."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    listed, links, parts = "", "", {}
    for n, (name, rows) in enumerate(sheets.items(), 1):
        if not isinstance(rows, str):
            rows = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        state = "hidden" if name.startswith("_") else "visible"
        listed += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/{n}.xml"/>'
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    main = f'<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    return archive(
        {
            "_rels/.rels": f"<Relationships>{main}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/sharedStrings.xml": strings or "<sst/>",
            **parts,
        }
    )


def ods_cell(value, repeats=1):
    return (
        f'<table:table-cell table:number-columns-repeated="{repeats}" office:value-type="string">'
        f"<text:p>{value}</text:p></table:table-cell>"
    )


def ods(rows, more=""):
    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    body = "".join(f"<table:table-row>{''.join(map(ods_cell, r))}</table:table-row>" for r in rows)
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{body}{more}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_rows(cells, repeats):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def wxx(columns, more="", orientation="COLUMNS", doctype=""):
    tiles = "".join(
        "<tilerow>\n" + "".join(f"{index}\t1\t0\t0\t0\tZ\n" for index in column) + "</tilerow>"
        for column in columns
    )
    return gzip.compress(
        f"<?xml version='1.1' encoding='utf-16'?>{doctype}<map hexOrientation='{orientation}'>"
        "<terrainmap>Blank\t0\tClassic/Flat Forest Deciduous\t1\tClassic/Water Sea\t2</terrainmap>"
        f"<tiles viewLevel='WORLD'>{tiles}</tiles>{more}</map>".encode("utf-16"),
        mtime=0,
    )
