"""A folder on S3, against moto's mock of it on loopback."""

import os
import re

import pytest

from support import dump, fails, many_pages, rows, run

s3fs = pytest.importorskip("s3fs")
moto = pytest.importorskip("moto.server")


@pytest.fixture
def s3(monkeypatch, tmp_path):
    server = moto.ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_CONFIG_FILE": str(tmp_path / "none"),
        "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "none"),
        "BOTO_CONFIG": str(tmp_path / "none"),
    }.items():
        monkeypatch.setenv(name, value)
    s3fs.S3FileSystem.clear_instance_cache()
    store = s3fs.S3FileSystem(skip_instance_cache=True, use_listings_cache=False)
    store.makedirs("bucket", exist_ok=True)
    yield store
    server.stop()


def test_a_folder_on_s3_loads_as_the_hint_says_and_can_be_changed(s3):
    from datasets import load_dataset

    out = "s3://bucket/wiki"
    run("build", "fur", "--dump", dump(many_pages(2), code="fur"), "--out", out, "--workers", 0)
    for count in (2, 3):
        printed = run("build", "la", "--dump", dump(many_pages(count)), "--out", out, "--workers", 2)
    run("build", "la", "--dump", "dump.xml", "--workers", 0)
    assert list(eval(re.search(r"load_dataset\(.*\)", printed)[0], {"load_dataset": load_dataset})) == rows()
    assert "la: no article changed" in run("diff", out, "open-wikipedia-text")
    run("remove", out, "fur")
    run("verify", out)
    assert len(s3.find("bucket")) == len(["card", "plot", "manifest", "shard"])
    assert "is not on this machine" in fails("publish", out, "owner/name")


def test_a_mistyped_bucket_is_not_created(s3):
    assert "there is no bucket 'buckt'" in fails("build", "la", "--sample", "--out", "s3://buckt/wiki")
    assert s3.ls("") == ["bucket"]


def test_missing_credentials_are_named(s3, monkeypatch):
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.delenv(name)
    assert "Unable to locate credentials" in fails("build", "la", "--sample", "--out", "s3://bucket/wiki")
