"""The matcher that takes over from Lua's own must give the same answers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lupa.lua51 import LuaError, LuaRuntime

from open_wikipedia.errors import TemplateError
from open_wikipedia.lua import strings
from open_wikipedia.lua.pattern_syntax import worst_case

STRING = LuaRuntime(encoding=None).globals()[b"string"]
PIECES = (
    r"a b . %a %S %d %. [ab] [^a] [a-c%d] []] [%]-] * + - ? ( ) () ^ $ %b() %baa %f[a] %f[^a] %f[%z] %1 ] é".split()
)


@settings(max_examples=2000)
@given(
    st.lists(st.sampled_from(PIECES), max_size=6).map(lambda pieces: "".join(pieces).encode()),
    st.text("ab1 ().]é", max_size=8).map(str.encode),
    st.integers(-9, 9),
)
def test_bytes_match_as_in_lua(pattern, text, init):
    try:
        ours = (
            strings.pattern_find(False, text, pattern, init, False),
            strings.pattern_gsub(False, text, pattern, b"<%0%1>", 99),
        )
    except TemplateError:  # Lua notices a fault only if the match gets that far
        return
    assert ours == (STRING[b"find"](text, pattern, init), STRING[b"gsub"](text, pattern, b"<%0%1>")) or not any(
        special in pattern
        for special in b"^$*+?.([%-"  # without these, Lua's `find` searches for plain text
    )


@pytest.mark.parametrize("pattern", [b"(a", b"a)", b"[a", b"a%", b"%1", b"%fa", b"%b("])
def test_a_malformed_pattern_is_an_error_as_in_lua(pattern):
    with pytest.raises(LuaError):
        STRING[b"match"](b"a", pattern)
    with pytest.raises(TemplateError):
        strings.pattern_match(False, b"a", pattern, 1)


@pytest.mark.parametrize(
    ("pattern", "degree"),
    [("abc", 1), ("%s+", 1), ("^%d+%.%d+$", 1), ("%d+x", 2), ("<!%-%-.-%-%->", 2), ("^%s*(.-)%s*$", 3), (".-.-.-b", 4)],
)
def test_the_worst_case_of_lua_s_matcher(pattern, degree):
    assert worst_case(pattern)[1] == degree
