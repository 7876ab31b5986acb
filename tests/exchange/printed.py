"""PDFs of our own, written operator by operator, with the quirks of published ones."""

import textwrap

from tests.exchange import drawn_maps

WIDTH, HEIGHT = 842, 595
FONTS = {"body": "Times-Roman", "bold": "Times-Bold", "italic": "Times-Italic", "label": "Helvetica"}


class Page:
    """Places count from the top left. Text flows from `x` and `y` downwards."""

    def __init__(self):
        self.operators, self.pictures = [], []
        self.x, self.y = 30, 70

    def column(self, x, y=70):
        self.x, self.y = x, y
        return self

    def put(self, x, y, *runs, size=9):
        """Each run is a font and its words."""
        shown = " ".join(f"/{font} {size} Tf <{words.encode('cp1252').hex()}> Tj" for font, words in runs)
        self.operators.append(f"BT {x} {HEIGHT - y} Td {shown} ET")
        return self

    def heading(self, words, size=12):
        self.y += size + 8
        return self.put(self.x, self.y, ("bold", words), size=size)

    def paragraph(self, words, lead="", font="body"):
        """`lead` runs in, in bold."""
        self.y += 4
        for number, line in enumerate(textwrap.wrap(lead + words, 52)):
            self.y += 11
            runs = [("bold", lead), (font, line[len(lead) :])] if lead and not number else [(font, line)]
            self.put(self.x, self.y, *runs)
        return self

    def row(self, *cells):
        self.y += 12
        for number, cell in enumerate(cells):
            self.put(self.x + 45 * number, self.y, ("body", cell))
        return self

    def plan(self, left, top, keys, side=18):
        """`PLAN` as a drawing of ruled squares, with the keys as text."""
        for y, row in enumerate(drawn_maps.PLAN):
            for x in (x for x, letter in enumerate(row) if letter == "."):
                self.operators.append(f"1.5 w {left + x * side} {HEIGHT - top - (y + 1) * side} {side} {side} re S")
        for key, (x, y) in keys.items():
            self.put(left + x * side + 6, top + y * side + 12, ("label", key), size=8)
        return self

    def curved_s(self, x, y):
        """About this middle, on its side and drawn as a line, as map makers mark a secret door."""
        points = [(-4, 3), (-7, -4), (-1, -6), (0, 0), (1, 6), (7, 4), (4, -3)]
        start, *rest = (f"{x + across} {HEIGHT - y + up}" for across, up in points)
        self.operators.append(f"1.5 w {start} m {' '.join(rest[:3])} c {' '.join(rest[3:])} c S")
        return self

    def row_by_row(self):
        """As some programs write a page: from top to bottom, straight across its columns."""
        self.operators.sort(key=lambda operator: (-float(operator.split()[2]), float(operator.split()[1])))
        return self

    def picture(self, image, left, top, width):
        height = width * image.height / image.width
        name = f"/picture{len(self.pictures)}"
        self.operators.append(f"q {width} 0 0 {height} {left} {HEIGHT - top - height} cm {name} Do Q")
        self.pictures.append(image)
        return self


def pdf(*pages, locked=False, turned=False):
    """A page that is `turned` is stored on its side, and shown upright."""
    size = f"[0 0 {HEIGHT} {WIDTH}] /Rotate 90" if turned else f"[0 0 {WIDTH} {HEIGHT}]"
    start = [f"0 1 -1 0 {HEIGHT} 0 cm"] if turned else []
    objects = [b"<< /Type /Catalog /Pages 2 0 R >>", b""]

    def add(dictionary, stream=None):
        if stream is not None:
            dictionary += f" /Length {len(stream)}"
        objects.append(
            f"<< {dictionary} >>".encode() + (b"" if stream is None else b"\nstream\n%s\nendstream" % stream)
        )
        return f"{len(objects)} 0 R"

    def embedded(image):
        kind = "/Subtype /Image /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode"
        return add(f"{kind} /Width {image.width} /Height {image.height}", drawn_maps.encoded(image, "JPEG", quality=95))

    font = "/Type /Font /Subtype /Type1 /Encoding /WinAnsiEncoding /BaseFont /"
    fonts = " ".join(f"/{name} {add(font + base)}" for name, base in FONTS.items())
    kids = []
    for page in pages:
        pictures = " ".join(f"/picture{number} {embedded(image)}" for number, image in enumerate(page.pictures))
        contents = add("", "\n".join([*start, *page.operators]).encode())
        resources = f"/Resources << /Font << {fonts} >> /XObject << {pictures} >> >>"
        kids.append(add(f"/Type /Page /Parent 2 0 R /MediaBox {size} {resources} /Contents {contents}"))
    objects[1] = f"<< /Type /Pages /Kids [{' '.join(kids)}] /Count {len(kids)} >>".encode()
    lock = (
        f"/Encrypt {add(f'/Filter /Standard /V 1 /R 2 /P -4 /O <{64 * chr(49)}> /U <{64 * chr(50)}>')}"
        if locked
        else ""
    )
    body, offsets = b"%PDF-1.4\n", []
    for number, content in enumerate(objects, 1):
        offsets.append(len(body))
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    places = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {lock} >>\nstartxref\n{len(body)}\n%%EOF"
    return body + f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{places}{trailer}".encode()


KEYS = {"1": (2, 2), "2": (9, 3), "3": (5, 6)}


def salt_tower():
    """One page whose second column comes first in the file, with bold numbers as keys and a drawn map."""
    page = Page().column(300)
    page.paragraph("Brine pit. On the landing, two sentries play at dice for 5gp.", lead="3 ")
    page.column(30, 100).heading("The Salt Tower", 22)
    page.paragraph("Nobody has bought salt here for years, and the carters now take the long way round.")
    page.paragraph("Causeway. It is slippery, and runs straight out over the flats to the gate.", lead="1 ")
    page.paragraph("White crystals crunch under your boots as you walk.", font="italic")
    page.paragraph("Gatehouse. A sack holds 12 silver.", lead="2 ")
    page.paragraph("sleep on it.", lead="2 goblins ")
    return page.plan(520, 80, KEYS)
