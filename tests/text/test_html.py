from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examgen.html.media import Medium, WebMedium
from examgen.latex.layout import Layout
from examgen.model.paper import Cover
from examgen.text.html import framed, inline_html, to_html
from examgen.text.model import SLOT, Text, markdown, wording
from examgen.values.printing import printed
from examgen.values.shown import Shown

LMS, GERMAN = (Medium(Layout(Cover("", language=code)), "") for code in ("en", "de"))
WEB = WebMedium(Layout(Cover("")), "")


def text(source, *values):
    return Text(wording(source.replace("@", SLOT)), tuple(map(printed, values)))


class Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    ("source", "values", "html"),
    [
        (
            "*a* **b** `c < d` 5 & 6",
            (),
            "<em>a</em> <strong>b</strong> <code>c &lt; d</code> 5 &amp; 6",
        ),
        ("@ and @", (12, -0.5), r"12 and \(-0.5\)"),
        ("$@^2 < 3 + @$", (-2, -2), r"\({(-2)}^2 &lt; 3 + {(-2)}\)"),
        ("$$a &= 1 \\\\ &= 2$$", (), r"$$\begin{aligned}{}a &amp;= 1 \\ &amp;= 2\end{aligned}$$"),
        ("$α ≤ 5%$", (), r"\(\alpha  \leq  5\%\)"),
        ("$@$", ("é_1",), r"\({{\text{é}\_\text{1}}}\)"),
        ("@", (Shown(r"\textbf{a} $b$", r"\textbf{a} $b$", "latex"),), r"<b>a</b> \(b\)"),
        ("<script>x</script>", (), "&lt;script&gt;x&lt;/script&gt;"),
        (
            "[a](https://b.example/?c&d)",
            (),
            '<a href="https://b.example/?c&amp;d" rel="noreferrer">a</a>',
        ),
    ],
)
def test_running_text(source, values, html):
    assert inline_html(text(source, *values), LMS) == html


def test_blocks_keep_their_structure():
    source = "3. a\n4. b\n\n> - c\n\n| x | y |\n|--:|---|\n| @ | 2 |\n\n```\nif a < @:\n  *b*\n```"
    html = to_html(text(source, 1, -2), LMS)
    tags = "ol li li blockquote ul li div table tr th th tr td td pre code"
    assert Reader(html).tags == tags.split()
    assert '<ol start="3">' in html and r'right">\(1\)<' in html and "if a &lt; -2:\n  *b*" in html


def test_a_decimal_comma_parts_entries_by_semicolons():
    assert inline_html(text("$(@, @)$", 0.5, -1.25), GERMAN) == r"\(({0{,}5}; {-1{,}25})\)"


def test_words_run_into_the_first_and_last_paragraph_but_never_into_a_list():
    assert framed("A", to_html(markdown("b\n\nc"), LMS), "D") == "<p>A b</p><p>c D</p>"
    assert (
        framed("A", to_html(markdown("- b\n- b"), LMS), "C")
        == "<p>A</p><ul><li>b</li><li>b</li></ul><p>C</p>"
    )


@settings(derandomize=True, max_examples=150, database=None, deadline=None)
@given(st.text("<>&\"'/=$\\{}_^%#~ abé", min_size=1))
def test_a_string_stays_text_wherever_it_stands(value):
    for medium in (LMS, WEB):
        page = Reader(to_html(text("@ `@`", value, value), medium))
        assert (page.tags, page.text) == (["p", "code"], f"{value} {value}")
    formula = Reader(to_html(text("$@$", value), WEB))
    assert all(tag[0] == "m" or tag == "wbr" for tag in formula.tags[1:]) and "math" in formula.tags
    assert formula.text.count("<") == value.count("<")
