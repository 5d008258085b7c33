"""A Sphinx extension for links to the source: to each definition, and to the repository.

The repository's address is HYPFONT_REPOSITORY. Without it, the book gives none.
"""

import inspect
import os
import re
from pkgutil import resolve_name
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective

# The first line of a function, a class or a method, as Pygments marks it up.
DEFINITION = re.compile(
    r'(?:^|(?<=<pre><span></span>))(?P<indent>    )?<span class="k">(?P<kind>def|class)</span>'
    r'(?:<span class="w"> </span>| )<span class="\w+">(?P<name>\w+)</span>',
    re.MULTILINE,
)


def definition_url(thing: Any) -> str:
    """Where the book defines a function, a class or a method, from the book's root."""
    if isinstance(thing, property):
        thing = thing.fget
    thing = inspect.unwrap(thing)
    chapter = thing.__module__.removeprefix("hypfont.").replace(".", "/")
    return f"nbs/{chapter}.html#def-{thing.__qualname__}"


def _mark_definitions(html: str) -> str:
    """Gives each definition the id `def-NAME`, or `def-CLASS.NAME`."""
    owner = None  # the class that indented definitions belong to
    marked = set()

    def mark(match: re.Match[str]) -> str:
        nonlocal owner
        name = match["name"]
        if not match["indent"]:
            owner = name if match["kind"] == "class" else None
        elif owner:
            name = f"{owner}.{name}"
        else:
            return match[0]
        if name in marked:
            return match[0]
        marked.add(name)
        return f'<span class="definition" id="def-{name}">{match[0]}</span>'

    return DEFINITION.sub(mark, html)


def _on_page(app: Sphinx, name: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
    context["repository"] = app.config.repository
    if name.startswith("nbs/"):
        context["body"] = _mark_definitions(context["body"])


def _on_config(app: Sphinx, config: Config) -> None:
    def source_of(_domain: str, info: dict[str, str]) -> str | None:
        try:
            url = definition_url(resolve_name(f"{info['module']}:{info['fullname']}"))
        except AttributeError:  # a field, which has no definition of its own
            return None
        return "../" * app.env.docname.count("/") + url

    config.linkcode_resolve = source_of
    config.numfig = False  # figure numbers are the paper's; Jupyter Book turns on its own


class _Installation(SphinxDirective):
    """The commands that install the package, from the repository if its address is known."""

    def run(self) -> list[nodes.Node]:
        address = self.config.repository
        if not address:
            return self.parse_text_to_nodes(
                "In a clone of the repository, this is all the setup:\n\n"
                "```bash\npip install .\n```"
            )
        return self.parse_text_to_nodes(
            f"The source is at <{address}>. This is all the setup:\n\n"
            f"```bash\ngit clone {address} hypfont\ncd hypfont\npip install .\n```"
        )


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("repository", os.environ.get("HYPFONT_REPOSITORY", ""), "env")
    app.add_directive("installation", _Installation)
    app.connect("config-inited", _on_config, priority=900)
    app.connect("html-page-context", _on_page)
    return {"parallel_read_safe": True}
