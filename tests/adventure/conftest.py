import pytest
from PIL import Image

from referee.exchange import importing

# Our own, with the quirks of published ones.
TOWER = """\
---
title: "Der Turm im Moor"
license: keine
---

## Abenteuer 2: Der Turm im Moor

Im Moor steht ein Turm.

_“Geht nicht dorthin, wenn der Nebel steigt!”_

![Turmplan](bilder/turm%20unten.png)
![](fehlt.png)

### Die Ruine

#### TURM A

Pro 2 Charaktere haust hier eine [**Riesenratte**](/bestiarium/riesenratte.md) (Bemerken-Probe).

#### **1 Halle**

Zwei hungrige, graue [Hunde](/bestiarium/wolf.md) und [Goblins](/bestiarium/goblin.md) (1/SC) teilen 3GM, 14SM.
Am Boden liegt ein toter Ork. Spuren (GEI+VE+2) führen zu **2**.

##### Wenn sie fliehen

Dann W20 Minuten Ruhe.

#### 2. Gruft

Hier wacht der [Moorvogt](vogt.md) über 2 Heiltränke, ein magisches Langschwert +1, einen Ring (5GM) und
Plunder (2x Beutetabelle P). Sein Sarg (LK 15; Abwehr: 12) ist verriegelt (Probe Kraftakt – 4).

### Erfahrungspunkte

> EP: Pro Raum 2EP\\
> Pro Kampf (besiegte EP/SC)EP\\
> Vogt erlöst 30EP

### Beutetabelle P

| W6 | PLUNDER |
| - | - |
| 1-3 | 1d20 KM |
| 4-6 | Dolch |
"""
WARDEN = """\
### MOORVOGT

| KÖR | 9 | AGI | 5 | GEI | 2 |
| :- | :-: | :- | :-: | :- | :-: |
| ST | 3 | BE | 0 | VE | 0 |
| HÄ | 2 | GE | 0 | AU | 0 |
| | | | | | |
| LK | 31 | Abwehr* | 14 | Initiative | 5 |
| Laufen | 3.5 | Schlagen | 14 | Schiessen | |
| GH | 4 | GK | no | EP | 88 |

| Bewaffnung |
| :-: |
| Torfspaten (WB+2) |

**Dunkelsicht:** Sieht ohne Licht.
"""


@pytest.fixture
def tower(tmp_path):
    folder = tmp_path / "turm"
    (folder / "bilder").mkdir(parents=True)
    Image.new("RGB", (700, 560), "white").save(folder / "bilder" / "turm unten.png")
    (folder / "vogt.md").write_text(WARDEN, "utf-8")
    (folder / "turm.md").write_text(TOWER, "utf-8")
    return folder / "turm.md"


@pytest.fixture
def bring(slayers, tmp_path):
    """Imports a file, or one with this name and text."""

    def take_in(path, written=None, encoding="utf-8"):
        if written is not None:
            (path := tmp_path / path).write_bytes(written.encode(encoding))
        return slayers.table.perform(importing.command_for(path, "slayers", slayers.state))

    return take_in
