"""Writes a class's work on `demo-2021`: worksheets, painted matrices and move tables.

The arguments are the blank worksheet, the scores as CSV, the folder, and the number of files.
"""

import csv
import io
import sys
from pathlib import Path

from openpyxl import Workbook, load_workbook
from openpyxl.styles import PatternFill

BLANK, TABLE, FOLDER, COUNT = sys.argv[1:]
with open(TABLE, newline="") as file:
    head, *rows = csv.reader(file)
SCORES = {(int(row[0]), int(b)): int(row[i]) for row in rows for i, b in enumerate(head) if i}
FILLS = {-1: "FF0000", 2: "00A933", -2: "FFBF00"}


def moves(a: int, b: int) -> list[tuple[int, int]]:
    return [(a + 1, b), (a, b + 1), (a * 2, b), (a, b * 2)]


def worksheet(slips: bool) -> Workbook:
    book = load_workbook(BLANK)
    sheet, area = next(book.defined_names["scores"].destinations)
    top, *lines = book[sheet][area]
    for side, *cells in lines:
        for axis, cell in zip(top[1:], cells, strict=True):
            position = (side.value, axis.value)
            if not cell.protection.locked:
                cell.value = 1 if slips and position == (8, 34) else SCORES[position]
    boxes = [area for area in book[sheet].merged_cells.ranges if area.min_col > 1]
    for box, answer in zip(
        sorted(boxes, key=lambda box: box.min_row)[1:], ["18", "31 34", "30"], strict=True
    ):
        book[sheet].cell(box.min_row, box.min_col, answer)
    return book


def painted(slips: bool) -> Workbook:
    book = Workbook()
    sheet = book.worksheets[0]
    for (a, b), score in SCORES.items():
        sheet.cell(1, b + 1, b)
        sheet.cell(a - 5, 1, a)
        cell = sheet.cell(a - 5, b + 1, a + b + max(a, b))
        if fill := FILLS.get(-1 if slips and (a, b) in [(9, 32), (12, 5)] else score):
            cell.fill = PatternFill("solid", fgColor=fill)
    return book


def move_table(slips: bool) -> Workbook:
    book = Workbook()
    for i, first in enumerate(moves(7, 30)):
        for j, second in enumerate(moves(*first)):
            for k, third in enumerate(moves(*second)):
                parents = [((7, 30), i + j + k), (first, j + k), (second, k)]
                shown = [None if later else heap for position, later in parents for heap in position]
                best = sum(third) + max(third) + (50 if slips and i + j + k == 0 else 0)
                book.worksheets[0].append([*shown, *third, best])
    return book


def saved(book: Workbook) -> bytes:
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


works = [[saved(kind(slips)) for slips in (False, False, True)] for kind in (worksheet, painted, move_table)]
Path(FOLDER).mkdir(exist_ok=True)
for number in range(int(COUNT)):
    (Path(FOLDER) / f"{number}.xlsx").write_bytes(works[number // 3 % 3][number % 3])
