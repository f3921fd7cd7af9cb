"""The little HTML that results need to show themselves in a notebook. All text is escaped."""

from collections.abc import Iterable
from html import escape


def html_table(caption: str, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A table whose first column heads its rows."""
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    body = ""
    for first, *cells in rows:
        body += f'<tr><th scope="row" style="text-align:left">{escape(str(first))}</th>'
        body += "".join(f"<td>{escape(str(cell))}</td>" for cell in cells) + "</tr>"
    return (
        f'<table style="margin:0 0 1em"><caption style="text-align:left;font-weight:600">'
        f"{escape(caption)}</caption>{head and f'<thead><tr>{head}</tr></thead>'}"
        f"<tbody>{body}</tbody></table>"
    )
