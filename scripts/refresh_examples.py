"""Run the example notebooks again, and store their outputs without widget state."""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

EXAMPLES = Path(__file__).parents[1] / "examples"
# Jupyter distrusts a notebook while any cell holds a result from elsewhere, and then a reload turns
# its live tables into pictures. The notebook that a newcomer opens first holds none.
UNRUN = {"01-play.ipynb"}
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def refresh(path: Path, scratch: str) -> None:
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": scratch}}
    NotebookClient(
        notebook, resources=resources, record_timing=False, coalesce_streams=True
    ).execute()
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # Without its view, a stored widget shows as its picture and not as an error.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
        if path.name in UNRUN and cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("JPY_SESSION_NAME", None)
        os.environ |= {"CARDWIDGETS_HOME": home, "TQDM_DISABLE": "1"}
        for example in map(Path, sys.argv[1:] or sorted(EXAMPLES.glob("*.ipynb"))):
            refresh(example, home)
