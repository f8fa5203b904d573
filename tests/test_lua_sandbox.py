from pathlib import Path

import pytest
from lupa.lua51 import LuaRuntime

from open_wikipedia import to_text
from open_wikipedia.expansion.context import Context

pytestmark = pytest.mark.usefixtures("short_limits")


def run(code, wikitext="Before ({{#invoke:M|f}}) after {{#invoke:Fine|f}}.", **others):
    modules = {
        "Module:M": f"return {{ f = function(frame) {code} end }}",
        "Module:Fine": "return { f = function() return 'all' end }",
    }
    return to_text(wikitext, templates=modules | {f"Module:{name}": source for name, source in others.items()})


def test_a_harmless_module_runs():
    assert run("return 1 + 1") == "Before (2) after all."


@pytest.mark.parametrize(
    "code",
    [
        "return io.open('secret.lua'):read('*a')",
        "return dofile('secret.lua')",
        "return loadfile('secret.lua')()",
        "return require('secret')",
        "return require('io').open('secret.lua'):read('*a')",
        "return package.loadlib('secret.lua', 'f')",
        "return os.getenv('HOME')",
        "os.remove('secret.lua') return 1",
        "return python.builtins.open('secret.lua').read()",
        "return require('python').eval('1')",
        "return getfenv(0).io",
        "return debug.getregistry()",
        "return loadstring('return 1')()",
        "return string.dump(pairs)",
        "return getmetatable('').__index",
    ],
)
def test_files_and_python_are_out_of_reach(code):
    Path("secret.lua").write_text("return 'secret'")
    assert run(code) == "Before after all."
    assert Path("secret.lua").exists()


def test_nothing_that_a_module_can_reach_is_a_python_object():
    code = """
        local seen, kinds = {}, {}
        local function walk(value)
            kinds[type(value)] = true
            if type(value) == 'table' and not seen[value] then
                seen[value] = true
                walk(getmetatable(value))
                for key, item in next, value do walk(key) walk(item) end
            end
        end
        walk { _G, frame, frame:getParent(), mw.title.getCurrentTitle(), mw.site, mw.text.jsonDecode('[{"a":null}]'),
            mw.language.fetchLanguageNames(), { pcall(mw.text.jsonDecode, '{') }, { pcall(mw.hash.hashValue, {}, {}) },
            { pcall(frame.expandTemplate, frame, { title = 'none' }) },
            { pcall(mw.getContentLanguage().formatDate, {}) } }
        return tostring(kinds.userdata), tostring(kinds.table)
    """
    assert run(code) == "Before (niltrue) after all."


@pytest.mark.parametrize(
    "code",
    [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        "local function f() return 1 + f() end return f()",
        "return frame:preprocess('{{#invoke:M|f}}')",
        "while true do pcall(frame.preprocess, frame, '{{#expr:1}}') end",
        "return ('a'):rep(5000):find('.-.-.-.-.-[bc]')",
        "return assert(('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40) .. '[bc]'))",
        "return ('a'):rep(1e5):find(('a?'):rep(1e5))",
        "local s = ('a'):rep(300) while true do s:find('.-.-b') end",
        "local s = ('a'):rep(3e6) local t, u = s .. 'b', s .. 'c' while t < u do end",
        "return assert(mw.ustring.find(('é'):rep(5000), '.*.*.*.*[bc]'))",
        "return unpack({}, 0, 2 ^ 31 - 1)",
        "return unpack({}, -2 ^ 31, 2 ^ 31 - 1)",
        "table.insert({}, -2 ^ 31 + 1, 1) return 1",
        "return ('a'):rep(2 ^ 30)",
        "local s = 'a' while true do s = s .. s end",
        "local s = 'a' while true do pcall(function() s = s .. s end) end",
        "local t = {} for i = 1, 1e9 do t[i] = { i } end",
        "local s = ('a'):rep(4e6) while true do local t = s .. 'b' s = t:sub(2) end",
        "return ('a'):rep(3e6)",
    ],
)
def test_endless_work_and_memory_are_stopped_and_the_article_is_kept(code):
    assert run(code) == "Before after all."


def test_compiled_code_is_refused(monkeypatch):
    lua = LuaRuntime(encoding=None)
    # A module's source is text, so the last instruction, which is never reached, gives way to one without high bytes.
    compiled = lua.eval("string.dump(loadstring('return \"run\"', '=m'))").replace(b"\x1e\0\x80\0", b"\x1e\0\0\1")
    assert lua.eval("loadstring")(compiled)() == b"run"
    module = Context.module
    monkeypatch.setattr(Context, "module", lambda self, title: module(self, title) or compiled.decode("ascii"))
    assert run("return require('Module:Compiled')") == "Before after all."


@pytest.mark.parametrize("library", ["_G", "string", "table", "math", "os", "mw.ustring", "frame"])
def test_no_function_minds_huge_negative_or_not_a_number_arguments(library):
    """Each call may fail or run into a limit, but the interpreter and the page live on."""
    names = run(
        f"local t = {{}} for k, v in pairs({library}) do t[#t + 1] = type(v) == 'function' and k or nil end "
        "return table.concat(t, ' ')",
        "{{#invoke:M|f}}",
    ).split()
    code = f"""
        local odd = {{ 0 / 0, 1 / 0, -1 / 0, 2 ^ 31 - 1, -2 ^ 31, 2 ^ 63, -1, 0 }}
        local firsts = {{ frame, 'aé', '%d%s', {{ 1, 2 }}, unpack(odd) }}
        local first, second = firsts[tonumber(frame.args[2])], odd[tonumber(frame.args[3])]
        for _, third in ipairs(odd) do
            pcall({library}[frame.args[1]], first, second, third, third)
            pcall({library}[frame.args[1]], first, 'a', second, third)
        end
    """
    assert len(names) > 3
    for name in names:
        calls = "".join(
            f"{{{{#invoke:M|f|{name}|{first}|{second}}}}}" for first in range(1, 13) for second in range(1, 9)
        )
        assert run(code, "Kept {{#invoke:Fine|f}}." + calls) == "Kept all.", name


def test_garbage_and_large_data_modules_fail_no_call():
    data = {
        f"Data{number}": "local t = {} for i = 1, 12 do t[i] = ('x'):rep(1e6) .. i .. ... end return t"
        for number in range(14)
    }
    code = """for i = 1, 20 do local s = ('y'):rep(1e6) .. i end
        return #mw.loadData('Module:Data' .. frame.args[1])[1] > 1e6"""
    calls = " ".join(f"{{{{#invoke:M|f|{number}}}}}" for number in range(14))
    assert run(code, calls, **data).split() == ["true"] * 14


def test_no_state_outlives_a_call():
    code = """
        local data = mw.loadData('Module:Data')
        local places = { _G, string, table, math, mw, mw.text, mw.ustring, mw.title, mw.html, mw.site.namespaces[0],
            data, data.inner, getmetatable(data), require('Module:Data'), require('libraryUtil') }
        local found = 0
        for _, place in ipairs(places) do
            found = found + (rawget(place, 'mark') or 0)
            rawset(place, 'mark', 1)
        end
        return found, ':', math.random(1000)
    """
    first, second = run(code, "{{#invoke:M|f|1}} {{#invoke:M|f|2}}", Data="return { inner = {} }").split()
    assert first == second
    assert first.startswith("0:")


def test_data_that_depends_on_the_page_is_not_kept():
    modules = {
        "Module:M": "return { f = function() return mw.loadData('Module:Data').title end }",
        "Module:Data": "return { title = mw.title.getCurrentTitle().text }",
    }
    assert [to_text("{{#invoke:M|f}}", templates=modules, title=title) for title in "AB"] == ["A", "B"]


def test_wikidata_answers_nothing():
    assert (
        run("return tostring(mw.wikibase.getEntity()), #mw.wikibase.getBestStatements('Q1', 'P1')")
        == "Before (nil0) after all."
    )
