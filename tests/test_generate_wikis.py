"""tools/generate_wikis.py, from fetching a real MediaWiki's reply to the data files."""

import json
import subprocess
import sys

from mediawiki import MediaWiki, installed
from support import ROOT

SETTINGS = {
    "wikipedias": ["enwiki", "hiwiki", "qzzwiki", "testwiki"],
    "closed": ["qzzwiki"],
    "wgLanguageCode": {},
    "wgLocaltimezone": {"default": "UTC", "qzzwiki": "Asia/Taipei"},
    "wgTranslateNumerals": {"default": True, "hiwiki": False},
    "wgCapitalLinks": {"default": True},
    "wgContentNamespaces": {"default": [0], "+qzzwiki": [100]},
    "wgMetaNamespace": {"wikipedia": "Wikipedia"},
    "wgMetaNamespaceTalk": {},
    "wgExtraNamespaces": {"qzzwiki": {"100": "Long_house"}},
    "wgNamespaceAliases": {"+wikipedia": {"WP": 4}, "+qzzwiki": {"LH": 100}},
    "wgNamespacesWithSubpages": {"default": {}, "+qzzwiki": [1]},
}


def tool(*arguments):
    subprocess.run([sys.executable, ROOT / "tools/generate_wikis.py", *arguments], check=True)


def test_fetch_and_generate(tmp_path):
    wiki = MediaWiki(tmp_path / "wiki", "en", "$wgNamespaceAliases['Shelf'] = NS_CATEGORY;")
    with wiki.served() as url:
        tool("fetch", "replies", "en", "--api-url", f"{url}/api.php", "--contact", "tests@example.invalid")
    reply = tmp_path / "replies/enwiki.json"
    reply.write_text(reply.read_text("utf-8").replace('"wikiid": "wiki"', '"wikiid": "enwiki"'), "utf-8")
    (tmp_path / "settings.json").write_text(json.dumps(SETTINGS))
    tool("generate", installed(), "settings.json", "replies", "--out", ".")

    wikipedias, sites, languages = (
        dict(map(json.loads, (tmp_path / f"{name}.jsonl").read_bytes().splitlines()))
        for name in ("wikipedias", "sites", "languages")
    )
    assert {code: wiki["closed"] for code, wiki in wikipedias.items()} == {"en": False, "hi": False, "qzz": True}
    assert sites["en"]["namespace_aliases"] == {"Shelf": 14, "WP": 4}
    assert (sites["hi"]["western_digits"], languages["hi"]["numbers"]["digits"]) == (True, "०१२३४५६७८९")
    new = sites["qzz"]
    assert (new["time_zone"], new["namespaces"], new["content_namespaces"]) == (
        "Asia/Taipei",
        {"100": "Long house"},
        [0, 100],
    )
    assert (new["namespace_aliases"], new["without_subpages"]) == ({"WP": 4, "LH": 100}, [-2, -1, 6, 14])
    assert languages["de-at"]["base"] == "de" and "weekdays" not in languages["de-at"]
