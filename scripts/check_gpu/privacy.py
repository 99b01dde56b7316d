"""Takes out of a program's output whatever could say whose machine it ran on."""

import contextlib
import os
import pwd
import re
import socket
import tempfile
from pathlib import Path

TERMINAL_CONTROLS = r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f]"
UUID = r"\b(?:GPU-)?[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\b"
SERIAL = r"(\bserial(?:[ _-]?(?:number|no))?\W{0,2}[:=]\s*)\S+"
# Folders that the system names. Elsewhere a folder may name a person, a project or a site.
PUBLIC_FOLDERS = r"(?:usr|lib|lib64|etc|dev|proc|sys|bin|opt/intel)\b"
OTHER_FOLDER = rf"(?<![\w>./)*])/(?!{PUBLIC_FOLDERS})(?:[\w.@+<>-]+/)+"


def private_names() -> dict[str, str]:
    users = [os.environ.get(variable, "") for variable in ("USER", "LOGNAME", "SUDO_USER")]
    with contextlib.suppress(KeyError):
        account = pwd.getpwuid(os.getuid())
        users += [account.pw_name, account.pw_gecos.split(",")[0]]
    hosts = [socket.gethostname(), os.environ.get("HOSTNAME", "")]
    hosts += [host.split(".")[0] for host in hosts]
    return dict.fromkeys(hosts, "<host>") | dict.fromkeys(users, "<user>")


def private_folders(checkout: Path, build: Path) -> dict[str, str]:
    folders = {
        tempfile.gettempdir(): "<temporary>",
        os.path.expanduser("~"): "<home>",
        str(checkout): "<checkout>",
        str(build): "<build>",
    }
    # The build keeps the path by which the shell reached the checkout, which may pass a link.
    if (shown := os.environ.get("PWD")) and Path(shown).resolve() == checkout:
        folders[shown] = "<checkout>"
    folders |= {os.path.realpath(folder): label for folder, label in folders.items()}
    return {folder.rstrip("/"): label for folder, label in folders.items()}


def replace_all(text: str, labels: dict[str, str], before: str, after: str) -> str:
    longest_first = sorted(filter(None, labels), key=len, reverse=True)
    choices = "|".join(map(re.escape, longest_first))
    return re.sub(f"{before}(?:{choices}){after}", lambda found: labels[found[0]], text)


class Anonymiser:
    def __init__(self, checkout: Path, build: Path) -> None:
        self.folders = private_folders(checkout, build)
        self.names = private_names()

    def __call__(self, text: str) -> str:
        text = re.sub(TERMINAL_CONTROLS, "", text)
        text = replace_all(text, self.folders, r"(?<![\w>])", r"(?![\w-])")
        text = replace_all(text, self.names, r"(?<![A-Za-z0-9<])", r"(?![A-Za-z0-9])")
        text = re.sub(OTHER_FOLDER, "<folder>/", text)
        text = re.sub(UUID, "<uuid>", text, flags=re.IGNORECASE)
        return re.sub(SERIAL, r"\1<serial>", text, flags=re.IGNORECASE)
