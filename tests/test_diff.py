import pytest

from support import FILLER, dump, fails, page, run


@pytest.mark.parametrize("edition", ["text", "passages"])
def test_diff_names_what_was_added_removed_and_changed(edition):
    same = [page(1, "Same", FILLER * 20), *(page(n, f"Caller {n}", FILLER + " {{Nota}}") for n in (2, 3, 4))]
    old = [
        page(5, "Gone"),
        page(6, "Grown"),
        page(7, "Old name"),
        page(8, "Swapped"),
        page(20, "Template:Nota", "Bona."),
    ]
    new = [page(6, "Grown", f"{FILLER} Plus ultra."), page(7, "New name"), page(8, "Swapped", FILLER.upper())]
    new += [page(9, "Come\u009b"), page(20, "Template:Nota", "{{#invoke:Nothing|f}}")]
    for name, pages in ("old", old), ("new", new):
        run("build", "la", "--dump", dump(same + pages), "--format", edition, "--out", name, "--workers", 0)
    run("build", "fur", "--dump", dump(same[:1], code="fur"), "--format", edition, "--out", "new", "--workers", 0)
    size = len(FILLER)
    assert run("diff", "old", "new", "--top", 1).splitlines() == [
        "fur: only in new, with 1 article",
        "la: 1 added, 1 removed, 6 changed",
        f"  added 'Come\\x9b': +{size} bytes",
        f"  removed 'Gone': -{size} bytes",
        f"  changed 'Grown': +12 bytes, from {size} to {size + 12}",
        "  3 of the changed articles changed by the same -6 bytes",
        "  newly failing 'Module:Nothing': 3 calls, 0 before",
    ]
    assert run("diff", "new", "new", "--only", "la") == "la: no article changed\n"


def test_what_cannot_be_compared_is_named():
    for edition in ("text", "markdown"):
        run("build", "la", "--sample", "--format", edition, "--out", edition, "--workers", 0)
    assert "cannot be compared" in fails("diff", "text", "markdown")
    assert "is not a folder" in fails("diff", "text", "nothing")
    assert "Neither dataset holds 'fur'" in fails("diff", "text", "text", "--only", "fur")
