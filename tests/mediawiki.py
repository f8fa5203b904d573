"""A real MediaWiki on SQLite, served on loopback."""

import os
import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

from install_mediawiki import FOLDER, PHP, VERSION

SETTINGS = """
wfLoadExtensions( [ 'ParserFunctions', 'Scribunto', 'Cite', 'Poem', 'TitleBlacklist' ] );
$wgScribuntoDefaultEngine = 'luasandbox';
$wgServer = 'https://%s.wikipedia.org';
$wgArticlePath = '/wiki/$1';
$wgCacheDirectory = __DIR__ . '/cache';
$wgMainCacheType = CACHE_NONE;
$wgJobRunRate = 0;
$wgDisableSearchUpdate = true;
$wgPingback = $wgUseInstantCommons = $wgEnableEmail = false;
"""


def installed():
    """MediaWiki's folder. Without it the tests that need it are skipped, except in CI."""
    import pytest

    if not (FOLDER / "api.php").exists() or not shutil.which("php"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"needs MediaWiki {VERSION}: on Debian, run `python3 run.py test` as root; "
            f"elsewhere, install {' '.join(PHP)} and set MW_INSTALL_PATH to MediaWiki's folder"
        )
    return FOLDER


def free_port():
    with closing(socket.create_server(("127.0.0.1", 0))) as listener:
        return listener.getsockname()[1]


class MediaWiki:
    def __init__(self, folder, language, settings=""):
        self.folder, self._program = folder, installed()
        folder.mkdir(exist_ok=True)
        self._environment = {**os.environ, "MW_CONFIG_FILE": str(folder / "LocalSettings.php")}
        self._environment["MW_INSTALL_PATH"] = str(self._program)
        options = f"--dbtype=sqlite --dbname=wiki --lang={language} --scriptpath= --pass={os.urandom(12).hex()}".split()
        self.maintain("install", *options, f"--dbpath={folder}", f"--confpath={folder}", "Wikipedia", "Admin")
        with open(folder / "LocalSettings.php", "a") as file:
            file.write(SETTINGS % language + settings)
        self.sql("DELETE FROM page")  # the installer's main page

    def maintain(self, script, *arguments, stdin=b""):
        command = ["php", "-d", "memory_limit=2G", str(self._program / "maintenance/run.php"), script, *arguments]
        subprocess.run(command, env=self._environment, input=stdin, check=True, stdout=subprocess.DEVNULL)

    def sql(self, statement):
        with closing(sqlite3.connect(self.folder / "wiki.sqlite")) as database, database:
            database.execute(statement)

    def load(self, xml):
        self.maintain("importDump", "--no-updates", "--quiet", stdin=xml)

    @contextmanager
    def served(self):
        """The server's address."""
        port = free_port()
        command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", str(self._program)]
        server = subprocess.Popen(command, env=self._environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            for _ in range(200):
                with closing(socket.socket()) as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()
            server.wait()
