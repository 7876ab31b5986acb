"""Small files of our own with the quirks of real ones, and a GM who imports and exports them."""

import base64
import csv
import io
import json

import openpyxl
import pytest
from PIL import Image

from referee.base.errors import RefereeError
from referee.exchange import exporting, importing

SHEET = """\
Name,Quelle,Gruppe,KÖR,AGI,GEI,ST,BE,VE,HÄ,GE,AU,Lebenskraft,Initiative,Laufen,Abwehr,Schlagen,Schiessen,Zauber,\
Zielzauber,GH,GK,EP,Talente,Waffen,Panzerung,Zaubersprüche
Moorbär,Eigenbau,Tiere,11,7,1,4,2,0,3,0,0,61,9,7.5,15,18,7,,,8,gr,133,"Wühlen, Zäh",\
"Biss, Tatze oder Rempler (WB+3, GA-2)",Zottelfell (PA+1),
Zöllner Jörg,Eigenbau,Mensch,7,8,4,1,2,0,2,5,0,19,7,4.5,12,10,16,,,2,no,57,,\
"Dolch, Säbel (WB+2), Armbrust, schwer (2h) (WB+3, INI-4, GA-2)","Kettenhemd (PA+2, LA-0.5), Topfhelm (PA+1, INI-1)",
"Hexe, Sumpf-",Eigenbau,Humanoide,4,5,9,0,1,3,1,3,4,9,6,3.5,5,4,8,13,14,3,kl,88,,,Runenrobe (AU+1),\
"Irrweg (-(GEI+VE)/2), Funke (+2)"
"""
ROWS = list(csv.reader(io.StringIO(SHEET)))


def as_csv(rows, separator=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode(encoding)


def as_xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def picture(size, kind="PNG", mode="RGB", colour="tan", **options):
    out = io.BytesIO()
    Image.new(mode, size, colour).save(out, kind, **options)
    return out.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def vtt(**changes):
    """Two rooms of 3 × 4 squares, cropped out of a larger map at (10, 20)."""
    return {
        "format": 0.2,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 10},
        "line_of_sight": [
            points((13, 15), (13, 21), (13, 21)),
            points((13, 22), (13, 30), (40, 30)),
        ],
        "portals": [
            {"position": {"x": 13, "y": 21.5}, "bounds": points((13, 22), (13, 21)), "closed": True},
            {"position": {"x": 16, "y": 23.5}, "bounds": points((16, 23), (16, 24)), "closed": False},
            {"position": {"x": 30, "y": 21.5}, "bounds": points((30, 21), (30, 22)), "closed": True},
        ],
        "image": base64.b64encode(picture((60, 40))).decode(),
        **changes,
    }


def dungeon(**changes):
    doors = {(0, 0): 3, (-4, 0): 6, (-2, -2): 1, (-2, 2): 0}
    rooms = [(-3, -1, 3, 3), (-6, -1, 2, 2), (-3, -1, 2, 2), *((x, y, 1, 1) for x, y in doors)]
    return {
        "title": "Vault of Geese",
        "story": "Nobody has fed them.",
        "rects": [dict(zip("xywh", room, strict=True)) for room in rooms],
        "doors": [{"x": x, "y": y, "dir": {"x": 1, "y": 0}, "type": kind} for (x, y), kind in doors.items()],
        "notes": [{"text": "Feathers.", "ref": "1", "pos": {"x": -1.5, "y": 0.5}}],
        "columns": points((-1, -1)),
        "water": points((-6, 0), (50, 50)),
        **changes,
    }


def saved(gm, name, content):
    path = gm.table.file.path.with_name(name)
    data = json.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def bring(gm, name, content):
    return gm.table.perform(importing.command_for(saved(gm, name, content), gm.table.game.name))


def refusal(gm, name, content):
    """Imports a file that must be refused and change nothing, and returns the message."""
    before = gm.state, gm.table.position
    with pytest.raises(RefereeError) as caught:
        bring(gm, name, content)
    assert (gm.state, gm.table.position) == before
    return str(caught.value)


def describe(scene, title, kind, picture):
    """Draws a map in words."""
    return repr((kind, title, scene)).encode()


def exported(gm, name, **options):
    path = gm.table.file.path.with_name(name)
    assert name in str(exporting.export(gm.table, path, describe, **options))
    return path.read_bytes()


def own(gm):
    return list(gm.state.bestiary.values())
