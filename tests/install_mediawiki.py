"""Fetch the MediaWiki that the tests compare with. `run.py test` runs this, and it does nothing the second time.

MediaWiki comes from Debian 13, by way of the machine's own Debian mirror, and is unpacked, not installed: that
works on Debian 12 too, and brings no web server along. Only PHP is installed, and only when run as root.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

VERSION, DEBIAN_RELEASE = "1.43", "trixie"
PHP = "php-cli php-sqlite3 php-luasandbox php-intl php-mbstring php-xml".split()
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
FOLDER = Path(os.environ.get("MW_INSTALL_PATH") or Path.home() / f".cache/open-wikipedia-tests/mediawiki-{VERSION}")


def apt(*arguments, folder=None):
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "-qq", *arguments], cwd=folder, env=quiet, check=True, stdout=subprocess.DEVNULL)


def install_php():
    if os.geteuid() == 0 and subprocess.run(["dpkg", "--status", *PHP], capture_output=True).returncode != 0:
        print("Installing PHP ...", file=sys.stderr, flush=True)
        apt("update")
        apt("install", "--yes", "--no-install-recommends", *PHP)


def debian_mirror():
    """The first of apt's sources that is Debian's main archive, or None."""
    listing = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    addresses = subprocess.check_output(listing, text=True).split()
    return next((address for address in addresses if address.rstrip("/").endswith(("/debian", "/debian.list"))), None)


def download(mirror, scratch):
    """Fetch the packages with sources and lists of their own, so that the machine's stay as they are."""
    (scratch / "lists/partial").mkdir(parents=True)
    (scratch / "sources.list").write_text(f"deb [signed-by={KEYRING}] {mirror} {DEBIAN_RELEASE} main\n")
    settings = {
        "Dir::Etc::SourceList": scratch / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State::Lists": scratch / "lists",
        "Dir::State::Status": os.devnull,
        "Dir::Cache": scratch,
        "APT::Sandbox::User": "root",  # apt's own user may not write here
    }
    options = [f"--option={name}={value}" for name, value in settings.items()]
    apt(*options, "update")
    apt(*options, "download", "mediawiki", "mediawiki-classes", folder=scratch)
    return scratch.glob("*.deb")


def unpack_mediawiki(mirror):
    print(f"Unpacking MediaWiki {VERSION} into {FOLDER} ...", file=sys.stderr, flush=True)
    FOLDER.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=FOLDER.parent) as name:
        scratch = Path(name)
        for package in download(mirror, scratch):
            subprocess.run(["dpkg-deb", "--extract", package, scratch], check=True)
        program = scratch / "usr/share/mediawiki"
        for link in filter(Path.is_symlink, list(program.iterdir())):  # they lead to an installed MediaWiki's files
            link.unlink()
        (program / "extensions-core").rename(program / "extensions")
        program.rename(FOLDER)


if __name__ == "__main__" and shutil.which("apt-get"):
    install_php()
    if not FOLDER.exists() and (found := debian_mirror()):
        unpack_mediawiki(found)
