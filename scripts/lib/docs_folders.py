"""A hook for MkDocs: a link to a folder leads to a list of its files, as it does on GitHub."""

import re
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File, InclusionLevel

LINK = re.compile(r"(?<=\]\()[\w./-]+(?=\))")


def _listing(folder: Path) -> str:
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return f"# {folder.name}\n\n" + "".join(f"- [`{name}`]({name})\n" for name in names)


def on_files(files: Any, config: Any) -> None:
    root = Path(config.docs_dir)
    for page in files.documentation_pages():
        text = page.content_string
        for link in set(LINK.findall(text)):
            folder = (root / page.src_uri).parent.joinpath(link).resolve()
            if not folder.is_dir():
                continue
            text = text.replace(f"]({link})", f"]({link}/files.md)")
            name = (folder / "files.md").relative_to(root).as_posix()
            if name not in files.src_uris:
                hidden = InclusionLevel.NOT_IN_NAV
                files.append(
                    File.generated(config, name, content=_listing(folder), inclusion=hidden)
                )
        page.content_string = text
