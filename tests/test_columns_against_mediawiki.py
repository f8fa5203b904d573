"""The columns of real articles, beside MediaWiki's HTML. benchmarks/agreement.py does this for all of them."""

import pytest

from html_columns import of_dump, shares
from support import shared

# Chosen for their boxes and tables. The others are drawn by id.
NAMED = {
    "fur": ["Gonars", "Lochen", "Sicilie", "Ceri", "A Girl Like Me", "Alfabet grêc"],
    "csb": ["Nożëno", "Częstochowa", "Iran", "Mazowiecczé wòjewództwò", "Nordowô Amerika", "Zemia"],
    "en-templates": ["Museum of Work", "Alain Connes", "Albedo", "Allan Dwan", "Abel", "Demographics of Angola"],
}
STRIDES = {"fur": 50, "csb": 200, "en-templates": None}


@pytest.mark.parametrize("name", NAMED)
def test_a_sample_agrees(name, tmp_path):
    def sample(titles):
        return sorted({*NAMED[name], *(titles[:: STRIDES[name]] if STRIDES[name] else ())})

    for measure, (theirs, ours) in of_dump(shared(f"data/dumps/{name}.xml.bz2"), tmp_path, sample).items():
        assert theirs.total() >= 5, measure
        assert min(shares(theirs, ours)) >= 99, (measure, theirs - ours, ours - theirs)
