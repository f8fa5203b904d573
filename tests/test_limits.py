"""Limits count work. These tests count it too, on allowances that are a hundredth of the real ones."""

import pytest

from expanding import expand, expander, text_of
from open_wikipedia.expansion import limits
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.results import Results

TEMPLATES = {
    "Km": "{{{1}}} km",
    "Loop": "{{#invoke:M|loop|{{{1}}}}}",
    "Sum": "{{#invoke:M|sum|{{{1}}}}}",
    "Module:M": """local p = { sum = function(f) local s = 0 for i = 1, f.args[1] do s = s + 1 end return s end }
        return setmetatable(p, { __index = function() return function(f) while f.args[1] ~= 'no' do end end end })""",
    **{f"Bomb{level}": f"{{{{Bomb{level + 1}|{{{{{{1}}}}}}}}}}" * 10 for level in range(12)},
    "Bomb12": "",
}


@pytest.fixture
def work(monkeypatch, short_limits):
    """The steps of each call that was run."""
    steps, output = [], Results._output

    def counted(self, call, context, allowance):
        result = output(self, call, context, allowance)
        steps.append(allowance - context.steps)
        return result

    monkeypatch.setattr(Results, "_output", counted)
    return steps


def test_the_real_allowance_covers_work_that_takes_mediawiki_a_second():
    assert expand("{{Sum|100000000}}", TEMPLATES)[0] == "100000000"


def test_a_loop_costs_the_calls_after_it_nothing(work):
    rounds = limits.STEPS_A_CALL * 40
    text, expanded = expand(f"{{{{Loop|1}}}} {{{{Sum|{rounds}}}}} {{{{Loop|2}}}} {{{{Km|3}}}}", TEMPLATES)
    assert (text, expanded.left_out) == (f"{rounds} 3 km", [("failed", "Loop")] * 2)


@pytest.mark.parametrize("name", ["Loop", "Bomb0"])
def test_a_much_used_loop_does_not_cost_its_allowance_on_every_page(work, name):
    pages = expander(TEMPLATES)
    for number in range(100):
        expanded = pages.expand(f"{{{{Km|{{{{{name}|{number}}}}}}}}} a {{{{Km|1}}}}", PageFacts(str(number)))
        assert text_of(expanded) == "a 1 km"
    assert work[-1] < 2 * limits.SHORT_ALLOWANCE
    assert sum(work) < 20 * limits.STEPS_A_CALL
    # Neither the template around the loop nor the module's other functions take the blame.
    rounds = limits.STEPS_A_CALL * 20
    assert text_of(pages.expand(f"{{{{Km|{{{{Sum|{rounds}}}}}}}}}{{{{Loop|no}}}}", PageFacts())) == f"{rounds} km"


def test_a_page_of_different_loops_is_bounded_and_keeps_its_cheap_calls(work):
    text, _ = expand("".join(f"{{{{#invoke:M|f{number}}}}}" for number in range(40)) + " {{Km|3}}", TEMPLATES)
    assert text == "3 km"
    assert sum(work) < limits.STEPS_A_PAGE + limits.STEPS_A_CALL + limits.RESERVE


def test_no_page_takes_more_than_its_allowance_and_reserve(work):
    expand("".join(f"{{{{#invoke:M|f{number}}}}}" for number in range(3000)), TEMPLATES)
    assert sum(work) < 1.1 * (limits.STEPS_A_PAGE + limits.STEPS_A_CALL + limits.RESERVE)


def test_a_result_is_remembered_unless_it_read_the_page(work):
    pages = expander({"Name": "{{PAGENAME}}", "Space": "{{NAMESPACENUMBER}}"})
    texts = [text_of(pages.expand("({{Name}}{{Name}}{{Space}})", PageFacts(title))) for title in "AB"]
    assert (texts, len(work)) == (["(AA0)", "(BB0)"], 3)


@pytest.mark.parametrize(
    ("data", "loads"),
    [
        ("return {}", 1),
        ("error('broken')", 1),
        ("while true do end", 1),
        ("return { mw.title.getCurrentTitle().text }", 2),
    ],
)
def test_data_is_loaded_once_a_process_or_once_a_page_if_it_read_the_page(monkeypatch, short_limits, data, loads):
    from open_wikipedia.expansion.context import Context

    started, start_data = [], Context.start_data
    monkeypatch.setattr(Context, "start_data", lambda self, title: started.append(self) or start_data(self, title))
    module = "return { f = function(f) local ok, d = pcall(mw.loadData, 'Module:Data') return ok and d[1] or '-' end }"
    pages = expander({"Module:M": module, "Module:Data": data})
    texts = [text_of(pages.expand("a{{#invoke:M|f|1}}{{#invoke:M|f|2}}", PageFacts(title))) for title in "AB"]
    assert (texts, len(started)) == (["aAA", "aBB"] if loads == 2 else ["a--"] * 2, loads)
