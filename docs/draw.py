"""Draw the build guide's diagrams. The wiring comes from the same pin maps as the drivers."""

from pathlib import Path

from gpiozero.pins.mock import MockFactory

from hardware.seats import wiring

FOLDER = Path(__file__).parent / "pictures"
COLOURS = {"YES": "#176044", "NO": "#a82a24", "light": "#8a5a00"}
INK, GREY = "#26211b", "#8d867b"
# The MCP23017's 28 legs, anticlockwise from the notch.
LEGS = [
    *(f"GPB{bit}" for bit in range(8)),
    *("VDD", "VSS", "NC", "SCL", "SDA", "NC", "A0", "A1", "A2", "RESET", "INTB", "INTA"),
    *(f"GPA{bit}" for bit in range(8)),
]


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = INK, size: float = 13) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}" font-size="{size}">{words}</text>'


def path(shape: str, fill: str = "none", colour: str = INK, width: float = 2, dashes: str = "none") -> str:
    return f'<path d="{shape}" fill="{fill}" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"/>'


def dot(x: float, y: float, radius: float, fill: str, width: float = 1) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}" stroke-width="{width}"/>'


def svg(width: int, height: int, parts: list[str], unit: str = "") -> str:
    size = f'width="{width}{unit}" height="{height}{unit}" viewBox="0 0 {width} {height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
    return "\n".join([opening, f'<rect width="{width}" height="{height}" fill="#fff"/>', *parts, "</svg>\n"])


def leg(middle: int, y: int, side: int, number: int, name: str, goes_to: str | None) -> list[str]:
    """One pin of a header or a chip, on the left (-1) or right (1), with a wire if it is used."""
    colour = COLOURS.get(goes_to.split()[-1], "#24509e") if goes_to else GREY
    inward, outward = ("end", "start")[::side]
    x = middle + side * 92
    parts = [
        text(
            x - side * 8,
            y + 4,
            f"{number} {name}" if side < 0 else f"{name} {number}",
            inward,
            INK if goes_to else GREY,
            11,
        )
    ]
    if goes_to:
        parts += [
            path(f"M{x} {y}h{side * 26}", colour=colour, width=3),
            text(x + side * 32, y + 4, goes_to, outward, colour),
        ]
    return [*parts, dot(x, y, 4, colour if goes_to else "#fff")]


def uses(pins: wiring.Pins, first_seat: int = 1) -> dict[int, str]:
    rows = {"YES": pins.yes, "NO": pins.no, "light": pins.light}
    return {pin: f"seat {seat} {kind}" for kind, row in rows.items() for seat, pin in enumerate(row, first_seat)}


def header(middle: int, title: str, wires: dict[str, str], rows: int = 20) -> list[str]:
    parts = [text(middle, 24, title, size=16), path(f"M{middle - 92} 38h184v{rows * 22 + 6}h-184z", "#eef6ee")]
    for number, pin in MockFactory().board_info.headers["J8"].pins.items():
        if pin.row <= rows:
            goes_to = wires.get(pin.name) or wires.get(str(number))
            parts += leg(middle, 30 + pin.row * 22, 2 * pin.col - 3, number, pin.name, goes_to)
    return parts


def direct(seats: int) -> str:
    wires = {f"GPIO{pin}": use for pin, use in uses(wiring.DIRECT.first(seats)).items()} | {"39": "every seat's ground"}
    which_end = text(280, 506, "Pin 1 is at the end furthest from the USB sockets, in the inner row.")
    return svg(540, 520, [*header(280, f"{seats} seats, wired to the Pi's header", wires), which_end])


def expanders(seats: int) -> str:
    bus = {"1": "3.3 V", "GPIO2": "every SDA", "GPIO3": "every SCL", "6": "ground, also of seats"}
    parts, each = header(450, "The Pi's header (its first five rows)", bus, 5), len(wiring.EXPANDER.light)
    for chip, address in enumerate(wiring.ADDRESSES[: -(-seats // each)]):
        middle, top = 225 + chip * 450, 210
        used = uses(wiring.EXPANDER.first(seats - chip * each), chip * each + 1)
        wires = {wiring.expander_pin(bit): use for bit, use in used.items()}
        wires |= {"VDD": "3.3 V", "RESET": "3.3 V", "VSS": "ground", "SCL": "SCL", "SDA": "SDA"}
        wires |= {f"A{bit}": "3.3 V" if address >> bit & 1 else "ground" for bit in range(3)}
        parts.append(text(middle, top - 12, f"MCP23017 at {address:#04x}", size=16))
        parts.append(path(f"M{middle - 92} {top}h80a12 12 0 0 0 24 0h80v330h-184z", "#f1efe9"))
        for number, name in enumerate(LEGS, 1):
            row, side = (number, -1) if number <= 14 else (29 - number, 1)
            parts += leg(middle, top + row * 22, side, number, name, wires.get(name))
    return svg(900, 560, parts)


def seat() -> str:
    parts = [path("M420 40v150m-18 0h36m-29 7h22m-15 7h8"), text(448, 202, "ground", "start")]
    for row, (kind, ohms) in enumerate((("YES", "1 kΩ"), ("NO", "1 kΩ"), ("light", "470 Ω"))):
        y, colour = 40 + row * 60, COLOURS[kind]
        parts += [text(84, y + 5, f"{kind} pin", "end", colour, 15), path(f"M92 {y}h58m60 0h70m40 0h100")]
        parts += [path(f"M150 {y - 9}h60v18h-60z"), text(180, y - 15, ohms)]
        if kind == "light":
            parts += [
                path(f"M280 {y - 13}v26l28-13zm28 0v26m0-13h12", "#ffc94d"),
                text(294, y + 32, "LED, long leg to the left"),
            ]
        else:
            parts += [
                path(f"M276 {y - 11}h48m-24 0v-12m-8 0h16", colour=colour),
                dot(280, y, 3, INK),
                dot(320, y, 3, INK),
            ]
    return svg(520, 220, parts)


def hood() -> str:
    """In millimetres: a tube 35 square and 120 tall, which fits both A4 and Letter."""
    tabs = "l4 14h27l4-14" * 4
    parts = [
        text(92, 12, "Seat hood: print at 100%, and trace onto black card", size=5),
        path(f"M16 22v120{tabs}l12-5v-110l-12-5z", width=0.5),
        path("M51 22v120m35 0v-120m35 0v120m35 0v-120M16 142h140", width=0.3, dashes="2 1.5"),
        text(162, 84, "glue", size=3.5),
        text(86, 166, "Cut the solid line. Fold the dashed lines into a tube, and the feet outwards.", size=4),
        text(86, 173, "Stand it over the LED on hook-and-loop dots, so that it lifts off for dice.", size=4),
        *ruler(61, 182),
    ]
    return svg(184, 200, parts, "mm")


def handset_hood() -> str:
    """In millimetres: half of a box 75 square and 130 tall. The fringe bends round a handset of any size."""
    fringe = "".join(f"M{x} 152v-36" for x in range(21, 82, 6))
    parts = [
        text(94, 12, "Handset hood: print at 100%, and trace it twice onto black card", size=5),
        path("M13 22v130h75v48h75v-48l12-5v-120l-12-5z", width=0.5),
        path(fringe, width=0.5),
        path("M88 22v130h75m0 0V22M21 116h60", width=0.3, dashes="2 1.5"),
        text(169, 88, "glue", size=3.5),
        text(51, 110, "fringe", size=3.5),
        text(125, 178, "floor", size=3.5),
        text(94, 210, "Cut the solid lines, and fold the dashed ones. Glue the halves into a box,", size=4),
        text(94, 217, "with the two floors overlapping. Push the handset's red button in through", size=4),
        text(94, 224, "one fringe, and tape it to the floor. A cable leaves through the other.", size=4),
        *ruler(25, 176),
    ]
    return svg(188, 232, parts, "mm")


def ruler(x: float, y: float) -> list[str]:
    return [path(f"M{x} {y}v4h50v-4", width=0.4), text(x + 25, y + 10, "This line is 50 mm long.", size=4)]


def box_template() -> str:
    """In millimetres: the lid of a box 120 by 65."""
    parts = [
        text(85, 12, "Seat box: print at 100%, tape it to the lid, and drill", size=5),
        path("M25 25h120v65H25z", width=0.5),
        path("M106 40h35v35h-35z", width=0.3, dashes="2 1.5"),
        text(123.5, 37, "hood", size=3.5),
    ]
    for x, width, name in ((46, 24, "YES"), (82, 24, "NO"), (123.5, 5, "LED")):
        parts += [dot(x, 57.5, width / 2, "none", 0.5), path(f"M{x - 4} 57.5h8m-4-4v8", width=0.2)]
        parts.append(text(x, 82, f"{name}, {width} mm", size=4))
    parts += [text(85, 99, "Drill 6 mm for the cable in the far wall, and knot the cable inside.", size=4)]
    return svg(170, 122, [*parts, *ruler(60, 106)], "mm")


def stand_template() -> str:
    """A cutting plan, at ten units to the centimetre."""
    board = "#f1efe9"
    parts = [
        text(370, 24, "Stand and tray: cut from one sheet of black foam board, 70 by 50 cm", size=16),
        path("M20 40h700v500H20z", colour=GREY),
        path("M70 40h100l50 450H20z", board),
        path("M170 40h200l-50 450H220z", board),
        path("M380 40h200v340H380z", board),
        path("M590 40h100v340H590z", board),
        path("M380 400h340v40H380zM380 450h340v40H380z", board),
        dot(640, 210, 8, "#fff"),
    ]
    for x in (120, 270):
        parts += [text(x, 250, "side, 45 tall"), text(x, 270, "20 at the foot"), text(x, 290, "10 at the top")]
    parts += [
        text(480, 200, "floor, 20 by 34"),
        text(480, 220, "lined with felt"),
        text(640, 120, "roof,"),
        text(640, 140, "10 by 34"),
        text(640, 240, "lens hole"),
        text(550, 425, "rim, 4 by 34"),
        text(550, 475, "rim, 4 by 34"),
        text(370, 564, "Glue the sides to the floor's short edges, the rims to its long ones, and the roof on top."),
        text(370, 584, "Lay the camera on the roof, looking down through the hole, and tape it there."),
    ]
    return svg(740, 600, parts)


def stand() -> str:
    parts = [
        path("M230 72 130 286h200z", "#eef3fb", "none"),
        path("M20 300h500", width=4),
        path("M60 300V50h150", width=6),
        path("M208 38h44v26h-14v10h-16v-10h-14z", INK),
        text(262, 46, "camera, straight down", "start"),
        path("M140 268v28h180v-28", colour="#6b4226", width=6),
        *(path(f"M{x} 278h14v14h-14z", "#fff", width=1.5) for x in (180, 215, 262)),
        text(230, 322, "matt tray, about 20 × 30 cm"),  # noqa: RUF001
        path("M92 76v214m-5-209 5-5 5 5m-10 204 5 5 5-5", width=1),
        text(100, 150, "35 to", "start"),
        text(100, 166, "45 cm", "start"),
        path("M480 300V130l-42-14", width=4),
        path("M440 100l-44 6 30 44 22-32z", "#ffc94d"),
        text(440, 88, "shaded lamp, to one side"),
    ]
    return svg(540, 336, parts)


def ribbon() -> str:
    parts = []
    for row, (pi, ways, half) in enumerate((("Pi 4", 15, 24), ("Pi 5", 22, 17))):
        y = 50 + row * 90
        parts += [
            path(f"M100 {y - 24}H330l40 {24 - half}H440v{2 * half}H370l-40 {24 - half}H100z", "#f6dfb2"),
            path(f"M100 {y - 24}h12v48h-12zM428 {y - half}h12v{2 * half}h-12z", GREY),
            text(90, y - 3, "camera", "end"),
            text(90, y + 14, "15 contacts", "end", GREY),
            text(450, y - 3, pi, "start"),
            text(450, y + 14, f"{ways} contacts", "start", GREY),
            text(235, y + 5, "comes with the camera" if ways == 15 else "buy: standard to mini"),
        ]
    return svg(540, 190, parts)


def box() -> str:
    parts = [
        path("M60 150h260v70H60z", "#f1efe9"),
        path("M240 150V40h46v110", "#55504a"),
        dot(263, 142, 6, "#ffc94d"),
        text(296, 60, "hood, over the LED", "start"),
        path("M86 150a24 14 0 0 1 48 0z", COLOURS["YES"]),
        text(110, 122, "YES, with a bump"),
        path("M170 150v-10h44v10z", COLOURS["NO"]),
        text(192, 122, "NO, plain"),
        text(190, 190, "any small box, with the animal on top"),
        path("M320 200h130", colour=GREY, width=6),
        path("M450 190h30v20h-30z", "#fff"),
        text(410, 178, "YES, NO, light, ground"),
        text(465, 230, "4-way plug"),
        text(190, 242, "about 12 cm"),
    ]
    return svg(540, 256, parts)


def table() -> str:
    """From above. Each chip stands by the Pi, and the seats' own cables fan out."""
    parts = [path("M70 60h400v160H70z", "#eef6ee")]
    places = [(110 + 80 * step, 60) for step in range(5)] + [(430 - 80 * step, 220) for step in range(5)]
    for number, (x, y) in enumerate(places, 1):
        parts += [path(f"M270 {122 if y < 140 else 158}L{x} {y}", colour=GREY), dot(x, y, 15, "#fff")]
        parts.append(text(x, y + 5, str(number)))
    parts += [
        path("M215 110h110v60H215z", "#fff"),
        text(270, 127, "chip 0x20"),
        text(270, 145, "Pi", size=15),
        text(270, 163, "chip 0x21"),
        path("M370 118h80v44h-80z", "#fff", "#6b4226", 4),
        text(410, 145, "tray"),
        text(270, 26, "Seats count clockwise. The expanders stay in the Pi's box."),
    ]
    return svg(540, 250, parts)


def drawings() -> dict[str, str]:
    made = {"seat": seat(), "wiring-3": direct(3), "wiring-8": direct(8), "wiring-10": expanders(10)}
    made |= {"handset-hood": handset_hood(), "box-template": box_template(), "stand-template": stand_template()}
    return made | {"hood": hood(), "stand": stand(), "ribbon": ribbon(), "box": box(), "table": table()}


if __name__ == "__main__":
    for name, drawing in drawings().items():
        (FOLDER / f"{name}.svg").write_text(drawing, "utf-8")
