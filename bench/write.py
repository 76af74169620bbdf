"""Writes a CSV table of scores as a coloured matrix with XlsxWriter. It solves nothing."""

import csv
import sys

import xlsxwriter

with open(sys.argv[1], newline="") as file:
    head, *rows = csv.reader(file)

with xlsxwriter.Workbook(sys.argv[2]) as book:
    sheet = book.add_worksheet()
    win, loss = (book.add_format({"bg_color": fill}) for fill in ("#B5D5EE", "#FDE6C8"))
    sheet.write_row(0, 1, [int(value) for value in head[1:]])
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(map(int, values)):
            sheet.write_number(row, column, value, win if value > 0 else loss)
