"""Saves the rows of `expected.csv` as other programs do. Needs pandas, pyarrow and openpyxl."""

import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

table = pd.read_csv("expected.csv", dtype=str)
x, y = (np.array([list(it.replace(".", "0")) for it in table[name]], int) for name in table)

table.to_csv("table.csv.xz")
table.to_csv("table.csv.bz2")
table.to_feather("table.feather")
with pd.ExcelWriter("sheets.xlsx") as book:
    pd.DataFrame({"about": ["Three puzzles"]}).to_excel(book, sheet_name="notes")
    table[:1].to_excel(book, sheet_name="one", startrow=2, startcol=1)
    table[1:].to_excel(book, sheet_name="two")
with zipfile.ZipFile("shards.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("set/README.md", "Three puzzles")
    archive.writestr("set/part-10.csv", table[1:].to_csv())
    archive.writestr("set/part-3.csv", table[:0].to_csv())
    archive.writestr("set/part-2.json", table[:1].to_json(orient="records"))
np.savez_compressed("arrays.npz", ids=np.arange(3), labels=y - 1, x=np.eye(10, dtype="f2")[x])

turns = [
    [{"role": "user", "content": f"Solve {a}"}, {"role": "assistant", "content": b}]
    for a, b in table.to_numpy()
]
chats = pa.table({"messages": turns})
with pa.ipc.new_stream("chats.arrow", chats.schema) as stream:
    stream.write(chats)
nulls = [[cell or None for cell in row] for row in x.tolist()]
halves = pa.FixedSizeListArray.from_arrays(pa.array(y.ravel().astype("f2")), 81)
pq.write_table(pa.table({"a": nulls, "b": halves}), "cells.parquet", compression="brotli")
