"""What a file is, by its contents: a zip round a table, a workbook, a Stata or SPSS file, text, or none of these."""

import io
import re
import threading
import zipfile
import zlib
from functools import cache

import chardet

from explorer.errors import DataError
from explorer.tables.limits import MAX_BYTES, MAX_UNPACKED_BYTES
from explorer.tables.reader.notes import listed

_READ = {
    "workbook": rb"\xd0\xcf\x11\xe0|PK\x03\x04",
    "Stata": rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01",
    "SPSS": rb"\$FL[23]",
}
_PANDAS, _COPY = "Open it with pandas and save it with to_csv.", "Copy the table in it and paste that."
_OTHERS = [  # how a file starts, what it is, and how to get its table out
    (rb"PAR1\x15", "a Parquet file", _PANDAS),
    (rb"ARROW1\0|FEA1.{0,8}\0", "a Feather or Arrow file", _PANDAS),
    (rb"\x80[\x02-\x05]|\x93NUMPY|PK\x03\x04.{26}\w+\.npy", "a Python pickle or NumPy file", _PANDAS),
    (rb"RD[XA][23]\n|X\n\0\0\0", "an RData or RDS file", "Export it from R with write.csv."),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ", "gzip, bzip2 or xz, or R's RData or RDS", "Unpack it, or use write.csv in R."),
    (rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]", "a 7z, RAR, zstd or tar archive", "Unpack it first."),
    (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", "a SAS file", "Export it as CSV with PROC EXPORT."),
    (rb".{40}ASCII SPSS PORT FILE", "an SPSS portable file", "Save it as .sav or CSV."),
    (rb"MATLAB \d\.\d MAT", "a MATLAB file", "Export it with writetable or writematrix."),
    (rb"\x89HDF|CDF[\x01\x02]", "an HDF5 or NetCDF file", _PANDAS),
    (rb"SQLite format 3|\0\x01\0\0Standard (?:Jet|ACE)", "an SQLite or Access database", "Export one table as CSV."),
    (rb"PK\x03\x04.*Index/Document\.iwa", "an Apple Numbers file", "Choose File, Export To, CSV."),
    (rb"PK\x03\x04.*(?:word/document\.xml|mimetype.{42}text)|\xd0\xcf.*W\0o\0r\0d\0D\0o\0c", "a Word document", _COPY),
    (rb"PK\x03\x04.*ppt/presentation\.xml", "a PowerPoint file", _COPY),
    (rb"\xd0\xcf.*E\0n\0c\0r\0y\0p\0t\0e\0d\0P", "an encrypted workbook", "Save a copy without the password."),
    (rb"%PDF-", "a PDF", _COPY),
    (rb"\{\\rtf", "rich text", _COPY),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp", "an image", "Type its numbers in."),
    (rb'\{\s*["}]|\[\s*[\[{"\]]|\[[-+.,\deE\s]*\]\s*$', "JSON", _PANDAS),
    (rb"<(?:[!?]|(?i:html|head|body|meta|table|div|svg|style|p|h1)\b|\w+>\s*<)", "HTML or XML", _COPY),
]
_WORKBOOK_PART = re.compile(r"xl/workbook\.\w+|content\.xml")
_CLUTTER = re.compile(r"(?i)(?:^|/)(?:$|\.|~\$|__MACOSX|thumbs\.db|desktop\.ini|read_?me|licen[cs]e|codebook)")
_TABLE_NAME = re.compile(r"(?i)\.(?:[ct]sv|txt|tab|data?|prn|xls[xmb]?|ods|dta|z?sav)$")
_NUMBERS_AS_SPACES = bytes.maketrans(b'0123456789.,;-"\t\r\n\x1a', b" " * 19)
_PADDING = re.compile(rb"\0(?<=[ -~]{2}\0)\0*")  # NULs after plain letters, unlike those of UTF-16
_LOADING = threading.Lock()


def form_of(data: bytes) -> str:
    """By its first bytes alone, which are the same for a workbook as for any zip."""
    return next((form for form, start in _READ.items() if re.match(start, data)), "text")


def identify(data: bytes, zipped: bool = False) -> tuple[bytes, str]:
    """The file, taken out of its zip if it is in one, and "workbook", "Stata", "SPSS" or "text"."""
    if len(data) > MAX_BYTES:
        raise DataError(f"The file{' in the zip' * zipped} is larger than {MAX_BYTES // 2**20} MB, which is the limit.")
    form = form_of(data)
    if form not in ("Stata", "SPSS"):
        _refuse_others(data)
    if not data.startswith(b"PK\x03\x04"):
        return data, form
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = _only_table(archive, zipped)
            inner = archive.open(member).read(MAX_BYTES + 1) if member else None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, OverflowError) as error:
        raise DataError("This is not a workbook or a zip that opens: it is damaged, or has a password.") from error
    return (data, form) if inner is None else identify(inner, zipped=True)


def _only_table(archive: zipfile.ZipFile, zipped: bool) -> zipfile.ZipInfo | None:
    """None if the archive is itself a workbook."""
    if any(map(_WORKBOOK_PART.fullmatch, archive.namelist())):
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise DataError(f"The workbook is too large: it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB.")
        return None
    files = [member for member in archive.infolist() if not _CLUTTER.search(member.filename)]
    tables = [member for member in files if _TABLE_NAME.search(member.filename)] or files
    if len(tables) != 1:
        held = f"several files: {listed([member.filename for member in tables])}" if tables else "no table"
        raise DataError(f"The zip holds {held}. Unzip it and open one table.")
    if zipped or tables[0].compress_type > zipfile.ZIP_DEFLATED:  # zipfile puts no bound on the other methods
        raise DataError("The zip holds another zip, or is compressed in an unusual way. Unzip it first.")
    return tables[0]


def _refuse_others(data: bytes) -> None:
    for start, form, advice in _OTHERS:
        if re.match(start, data, re.DOTALL):
            raise DataError(f"This is {form}, not a table that opens here. {advice}")


def decode(data: bytes) -> tuple[str, str]:
    """The text with plain line ends and no control characters, and the name of its encoding."""
    with _LOADING:
        _load_models()
    encoding = chardet.detect(
        _PADDING.sub(b"", data.translate(_NUMBERS_AS_SPACES)),  # chardet judges by letter pairs, which these drown
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        exclude_encodings=["cp874", "tis-620"],  # Thai would claim any file with a lone £ or µ
        max_bytes=len(data) + 1,
    )["encoding"]
    if not encoding:
        raise DataError("This is not a table: it does not hold text. Save the data as CSV or as an Excel workbook.")
    text = data.decode(encoding, errors="replace").lstrip("\ufeff")
    text = text.encode().translate(None, bytes([*range(9), *range(14, 32)])).decode()
    _refuse_others(text[:10_000].lstrip().encode())
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n"), encoding


@cache
def _load_models() -> None:
    """chardet loads 23 MB on first use, and again in each thread that asks before that is done."""
    chardet.detect("Größe".encode("cp1252"))
