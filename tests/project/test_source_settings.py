"""Sources that are named wrongly. None of these gets as far as a connection."""

import pytest
from support.saved_files import load

from specgen import SpecgenError

URL = "'postgresql://annie:hunter2@127.0.0.1/shop'"
SHOP = "sources: {shop: {kind: postgresql, url_env: SPECGEN_TEST_UNSET}}\n"
SLIPS = {
    f"sources: {{shop: {{kind: postgresql, url_env: {URL}}}}}": "name of an environment variable",
    f"sources: {{shop: {{kind: spark, url: {URL}}}}}": "url",
    "sources: {shop: {kind: postgres}}": "domain.yaml:1: .*Did you mean postgresql",
    "sources: {shop: {kind: postgresql}}": "sources.shop: PostgreSQL needs `url_env`",
    "sources: {shop: {kind: spark, namespce: a}}": "namespce is not a known key. Did you mean",
    f"{SHOP}tables: {{orders: {{source: {URL}}}}}": "not one of those under `sources`",
    f"{SHOP}tables: {{orders: {{source: shpo}}}}": "Did you mean shop",
    f"{SHOP}tables: {{orders: {{source: shop}}}}": "SPECGEN_TEST_UNSET is not set",
    f"{SHOP}tables: {{notes: {{source: shop}}}}": "would both be the table notes",
}


@pytest.mark.parametrize("settings", SLIPS, ids=SLIPS.values())
def test_the_slip_is_named_and_no_password_is(tmp_path, settings):
    with pytest.raises(SpecgenError, match=SLIPS[settings]) as raised:
        load(tmp_path, {"domain.yaml": settings, "data/notes.csv": "id\n1\n"})
    assert "hunter2" not in str(raised.value)
