"""A program as a tree that grows to the right, a row for each leaf, so that any size stays readable."""

from dataclasses import dataclass, field
from itertools import accumulate, count

from farm.report.markup import Html, tag
from gp import sexp
from gp.support.text import printable
from gp.trees.nested import Nested

ROW, BOX, GAP = 26, 20, 26
LETTER, PADDING = 7.3, 14
MOST_CENTRED = 24  # leaves; in a taller tree a parent is level with its first child, so the root is in view


@dataclass
class Box:
    label: str
    level: int
    is_constant: bool
    children: list[Box] = field(default_factory=list)
    row: float = 0.0

    @property
    def width(self) -> int:
        return round(LETTER * len(self.label)) + PADDING

    @property
    def y(self) -> float:
        return round((self.row + 0.5) * ROW, 1)


def boxes_of(program: Nested, level: int = 0) -> list[Box]:
    """Return the nodes in prefix order. This needs no language, so a run can be read where it cannot be played."""
    if not isinstance(program, list):
        return [Box(sexp.one_line(program), level, is_constant=True)]
    boxes = [Box(printable("".join(map(str, program[:1]))), level, is_constant=False)]
    for child in program[1:]:
        below = boxes_of(child, level + 1)
        boxes[0].children.append(below[0])
        boxes += below
    return boxes


def tree_picture(boxes: list[Box]) -> Html:
    rows = _set_rows(boxes)
    widths = [0] * (1 + max((box.level for box in boxes), default=0))
    for box in boxes:
        widths[box.level] = max(widths[box.level], box.width + GAP if box.children else 0)
    lefts = [1, *(1 + total for total in accumulate(widths))]
    edges = "".join(
        f"M{lefts[box.level] + box.width} {box.y}H{lefts[child.level] - GAP // 2}V{child.y}H{lefts[child.level]}"
        for box in boxes
        for child in box.children
    )
    width = max((lefts[box.level] + box.width for box in boxes), default=0) + 1
    nodes = (_node(box, lefts[box.level]) for box in boxes)
    label = "The champion as a tree"
    return tag("svg.tree", tag("path", d=edges), *nodes, width=width, height=rows * ROW, aria_label=label)


def _set_rows(boxes: list[Box]) -> int:
    leaves = [box for box in boxes if not box.children]
    for leaf, row in zip(leaves, count()):
        leaf.row = row
    for box in reversed(boxes):
        if box.children:
            first, last = box.children[0].row, box.children[-1].row
            box.row = (first + last) / 2 if len(leaves) <= MOST_CENTRED else first
    return len(leaves)


def _node(box: Box, left: int) -> Html:
    kind = "call" if box.children else "constant" if box.is_constant else "input"
    return tag(
        f"g.{kind}",
        tag("rect", x=left, y=box.y - BOX / 2, width=box.width, height=BOX, rx=5),
        tag("text", box.label, x=left + box.width / 2, y=box.y + 4),
    )
