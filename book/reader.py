"""Reads a notebook as a chapter of the book, without the lines that are meant for nbdev."""

import re

import nbformat

DIRECTIVE = re.compile(r"^# ?\|.*\n?", re.MULTILINE)


def read_chapter(text: str) -> nbformat.NotebookNode:
    notebook: nbformat.NotebookNode = nbformat.reads(text, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = DIRECTIVE.sub("", cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source and cell.cell_type != "raw"]
    return notebook


def setup(app: object) -> dict[str, bool]:
    """Being a Sphinx extension is what puts this module on the path."""
    return {"parallel_read_safe": True}
