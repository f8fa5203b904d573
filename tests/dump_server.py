"""A file server laid out as dumps.wikimedia.org. As a script, it runs a command against the Latin sample."""

import bz2
import gzip
import hashlib
import json
import os
import re
import subprocess
import sys

from loopback import Reply, Server
from open_wikipedia.sources.local import SAMPLE


class DumpServer(Server):
    def __init__(self):
        super().__init__()
        self.files = {}
        self.lists_folders = True

    def add_export(self, database, date, parts, *, complete=True):
        """`parts` holds XML by page range, such as "p1p9"."""
        folder = f"/other/mediawiki_content_current/{database}/{date}/xml/bzip2/"
        files = {f"{database}-{date}-{pages}.xml.bz2": bz2.compress(xml, 1) for pages, xml in parts.items()}
        sums = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in sorted(files.items()))
        self.files |= {folder + name: data for name, data in files.items()}
        if complete:
            self.files[folder + "SHA256SUMS"] = sums.encode()
        return [folder + name for name in files]

    def add_legacy(self, database, date, xml, *, status="done", root=""):
        folder, name = f"{root}/{database}/{date}/", f"{database}-{date}-pages-articles-multistream.xml.bz2"
        data = b"".join(bz2.compress(piece) for piece in re.split(b"(?=  <page>)", xml))
        files = {
            name: {"size": len(data), "url": folder + name, "sha1": hashlib.sha1(data).hexdigest()},
            name.replace(".xml", "-index.txt"): {"size": 1, "sha1": "0" * 40},
        }
        jobs = {"articlesmultistreamdump": {"status": status, "files": files}}
        self.files |= {folder + name: data, folder + "dumpstatus.json": json.dumps({"jobs": jobs}).encode()}

    def add_page_props(self, database, date, sql):
        folder, name, data = f"/{database}/{date}/", f"{database}-{date}-page_props.sql.gz", gzip.compress(sql.encode())
        jobs = {"pagepropstable": {"status": "done", "files": {name: {"sha1": hashlib.sha1(data).hexdigest()}}}}
        self.files |= {folder + name: data, folder + "dumpstatus.json": json.dumps({"jobs": jobs}).encode()}

    def answer(self, request):
        if (data := self.files.get(request.path)) is not None:
            if not (wanted := request.headers.get("Range")):
                return Reply(200, data)
            start = int(wanted.removeprefix("bytes=").rstrip("-"))
            span = {"Content-Range": f"bytes {start}-{len(data) - 1}/{len(data)}"}
            return Reply(206, data[start:], span) if start < len(data) else Reply(416)
        names = {path.removeprefix(request.path).split("/")[0] for path in self.files if path.startswith(request.path)}
        if names and self.lists_folders:
            return Reply(200, "".join(f'<a href="{name}/">{name}/</a>\n' for name in ["..", *sorted(names)]).encode())
        return Reply(403 if names else 404)


if __name__ == "__main__":
    with DumpServer() as server:
        server.add_export("lawiki", "2027-01-01", {"p1p14": SAMPLE.read_bytes()})
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "OPEN_WIKIPEDIA_MIRROR": server.url}))
