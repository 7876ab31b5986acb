"""Writing the users' words into Markdown."""

import html
import re


def inert(written: str) -> str:
    """Text that Markdown shows as it is, on one line so that none of it can begin a block."""
    escaped = re.sub(r"[\\`*_\[\]|~#$]", r"\\\g<0>", html.escape(" ".join(written.split()), quote=False))
    return re.sub(r"^(\d*)([-+.)]|=+$)", r"\1\\\2", escaped)


def verbatim(written: str) -> str:
    """The same, with its paragraphs and line breaks."""
    paragraphs = re.split(r"\n\s*\n", written.strip())
    return "\n\n".join("\\\n".join(map(inert, paragraph.splitlines())) for paragraph in paragraphs)
