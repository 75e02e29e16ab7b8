"""A circuit as an SVG diagram, for notebooks."""

from collections.abc import Iterator
from html import escape

from engine.circuit import conditions
from engine.circuit.operations import Act, Operation, Schedule

_ROW, _LETTER, _MARGIN, _MOST_COLUMNS = 46, 7.4, 66, 100
_INK, _PAPER, _GATE, _CLASSICAL = "#202a44", "#ffffff", "#c9f5e4", "#ffe6b3"


def _y(wire: int) -> float:
    return (wire + 0.5) * _ROW + 4


def _line(x0: float, y0: float, x1: float, y1: float) -> str:
    return f'<path d="M{x0:g} {y0:g}L{x1:g} {y1:g}"/>'


def _dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>'


def _text(x: float, y: float, words: str, size: int = 12) -> str:
    place = f'x="{x:g}" y="{y + size / 3:g}" font-size="{size}"'
    return f'<text {place} fill="{_INK}" stroke="none">{escape(words)}</text>'


def _labels(operation: Operation, schedule: Schedule) -> tuple[str, str]:
    """For its box, and for below that."""
    tests = ", ".join(
        f"{name}={value}" if index is None else f"{name}[{index}]={value}"
        for name, index, value in conditions.tests(operation.condition, schedule)
    )
    name = "" if operation.action is Act.SWAP else operation.action.name
    if operation.action is Act.MEASURE:
        name = "M → {}[{}]".format(*schedule.locate(operation.bit))
    return name, tests and f"if {tests}"


def _width(name: str) -> float:
    return max(_LETTER * len(name) + 12, 26)


def _symbols(operation: Operation, x: float, name: str, note: str) -> Iterator[str]:
    if len(wires := operation.wires) > 1:
        yield _line(x, _y(min(wires)), x, _y(max(wires)))
    for wire, on in operation.controls:
        yield _dot(x, _y(wire), 4, _INK if on else _PAPER)
    for y in map(_y, operation.targets):
        if operation.action is Act.SWAP:
            yield _line(x - 6, y - 6, x + 6, y + 6) + _line(x - 6, y + 6, x + 6, y - 6)
        elif name == "X" and operation.controls:
            yield _dot(x, y, 10, _PAPER) + _line(x - 10, y, x + 10, y) + _line(x, y - 10, x, y + 10)
        else:
            fill, width = _CLASSICAL if operation.collapses or note else _GATE, _width(name)
            box = f'x="{x - width / 2:g}" y="{y - 13:g}" width="{width:g}" height="26" rx="4"'
            yield f'<rect {box} fill="{fill}"/>' + _text(x, y, name)
    if note:
        yield _text(x, _y(max(wires)) + 21, note, 10)


def _lanes(column: tuple[Operation, ...]) -> list[list[Operation]]:
    """Operations of one column go side by side where one's line would cross another."""
    lanes: list[list[Operation]] = [[]]
    for operation in sorted(column, key=lambda each: min(each.wires)):
        clear = (it for it in lanes if not it or max(it[-1].wires) < min(operation.wires))
        if (lane := next(clear, None)) is None:
            lanes.append(lane := [])
        lane.append(operation)
    return lanes


def to_svg(schedule: Schedule) -> str:
    x, parts = float(_MARGIN), list[str]()
    for lane in (each for column in schedule.columns[:_MOST_COLUMNS] for each in _lanes(column)):
        labels = [_labels(operation, schedule) for operation in lane]
        width = 12 + max((_width(text) for pair in labels for text in pair), default=26)
        for operation, pair in zip(lane, labels, strict=True):
            parts += _symbols(operation, x + width / 2, *pair)
        x += width
    end, height = x + 10, schedule.wires * _ROW + 14
    width = end + 10
    if (more := len(schedule.columns) - _MOST_COLUMNS) > 0:
        parts.append(_text(end + 80, height / 2, f"… {more:,} more columns"))
        width += 150
    wires = (
        _text(30, _y(wire), f"{wire} |0⟩") + _line(_MARGIN - 8, _y(wire), end, _y(wire))
        for wire in range(schedule.wires)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height}" '
        f'viewBox="0 0 {width:g} {height}" font-family="monospace" text-anchor="middle">'
        f'<rect width="100%" height="100%" rx="6" fill="{_PAPER}"/>'
        f'<g stroke="{_INK}" stroke-width="1.3">{"".join([*wires, *parts])}</g></svg>'
    )
