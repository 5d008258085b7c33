"""Reads a notebook as a chapter of the book, without what is meant for nbdev."""

import ast
import re
from itertools import groupby

import nbformat

DIRECTIVE = re.compile(r"^# ?\|.*\n?", re.MULTILINE)
SETUP = """%config InlineBackend.figure_formats = ["retina"]
%config InlineBackend.rc = {"axes.spines.top": False, "axes.spines.right": False, "font.size": 9}"""


def only_imports(cell: nbformat.NotebookNode) -> bool:
    if cell.cell_type != "code" or cell.source.startswith("%"):
        return False
    return all(
        isinstance(x, ast.Import | ast.ImportFrom | ast.If) for x in ast.parse(cell.source).body
    )


def folded(tag: str, label: str) -> dict[str, object]:
    return {"tags": [tag], "mystnb": {"code_prompt_show": label, "code_prompt_hide": label}}


def read_chapter(text: str) -> nbformat.NotebookNode:
    """Directives go, imports and plotting fold away, and the summary becomes a lead."""
    notebook: nbformat.NotebookNode = nbformat.reads(text, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            is_drawing = "plt.subplots(" in cell.source and not DIRECTIVE.search(cell.source)
            cell.source = DIRECTIVE.sub("", cell.source)
            if is_drawing:
                cell.metadata |= folded("hide-input", "Code for this picture")
    kept = [cell for cell in notebook.cells if cell.source and cell.cell_type != "raw"]
    kept[0].source = re.sub(r"^> (.*)$", r"{.lead}\n\1", kept[0].source, count=1, flags=re.M)
    notebook.cells = [kept[0], nbformat.v4.new_code_cell(SETUP, metadata={"tags": ["remove-cell"]})]
    for are_imports, cells in groupby(kept[1:], only_imports):
        if are_imports:
            source = "\n\n".join(cell.source for cell in cells)
            metadata = folded("hide-cell", "Imports")
            notebook.cells.append(nbformat.v4.new_code_cell(source, metadata=metadata))
        else:
            notebook.cells.extend(cells)
    return notebook


def setup(app: object) -> dict[str, bool]:
    """Being a Sphinx extension is what puts this module on the path."""
    return {"parallel_read_safe": True}
