import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import examgen
from examgen.exams.exam import Exam
from examgen.exams.options import Options
from examgen.exams.points import part_points, shared_out
from examgen.records.current import papers_of
from examgen.support.errors import ExamgenError
from support import W10, exam, source, write


def number(high=10**6, points=1, tags=""):
    body = f"## Part ({points} points)\nDouble @{{n}}.\n### Answer: `2 * n`"
    return f"---\ntags: [{tags}]\n---\n" + source(body, f"n = draw.integer(1, {high})")


def papers(path, **options):
    return papers_of(path, Options(**options)).record.papers


def answers(path, **options):
    return {
        (paper.variant, item.instance.id): item.instance.parts[0].answer
        for paper in papers(path, **options)
        for item in paper.items
    }


def test_the_benchmark_exam_is_pinned():
    """If this fails, users' seeds give other papers than they did."""
    paper = papers(W10 / "exam.yaml", variants=2)[1]
    assert [part.answer for _, _, part in paper.numbered_parts()] == [
        "661",
        "39",
        "6468",
        "2280",
        "4.92",
        "[0.500,0.275,0.225]",
        "[[342,46],[46,8]]",
        "[5.33,18.33]",
        "3.46",
        "A",
        "B",
    ]


def test_values_depend_on_nothing_but_seed_id_and_variant(tmp_path):
    before = answers(exam(tmp_path, {"a": number(), "b": number()}), variants=3)
    reworded = number().replace("Double", "Twice")
    after = answers(exam(tmp_path, {"c": number(), "b": reworded, "a": number()}), variants=5)
    assert before.items() <= after.items()
    assert not before.items() & answers(tmp_path / "exam.yaml", seed=6).items()


def test_a_variant_differs_from_the_three_before_it(tmp_path):
    drawn = list(answers(exam(tmp_path, {"a": number(6)}), variants=80).values())
    assert all(len(set(drawn[at : at + 4])) == 4 for at in range(77))


def test_a_narrow_question_is_named_and_still_differs_from_the_nearest(tmp_path):
    chosen = papers_of(exam(tmp_path, {"a": number(2), "b": number()}), Options(variants=9))
    assert chosen.notes == ["Too few different answers to keep all neighbours apart: a"]
    drawn = [paper.items[0].instance.givens for paper in chosen.record.papers]
    assert all(first != second for first, second in pairwise(drawn))


def test_adjacent_seats_differ_and_papers_come_in_seat_order(tmp_path):
    seats = [(row, seat) for row in "ABCDE" for seat in range(1, 13)]
    rows = [f"s{row}{seat},N,{row}{seat}" for row, seat in reversed(seats)]
    write(tmp_path / "class.csv", "\n".join(["id,name,seat", *rows]))
    made = papers(exam(tmp_path, {"a": number(7)}, "roster: class.csv"))
    assert [paper.variant for paper in made] == [f"s{row}{seat}" for row, seat in seats]
    at = {(ord(r), s): p.items[0].instance.givens for (r, s), p in zip(seats, made, strict=True)}
    for (row, seat), givens in at.items():
        assert givens not in [
            at.get((row + r, seat + s)) for r, s in [(0, 1), (1, -1), (1, 0), (1, 1)]
        ]


def test_changing_the_roster_changes_nobody_elses_paper(tmp_path):
    path = exam(tmp_path, {"a": number()}, "roster: class.csv")
    codes = []
    for ids in ("007 b c d", "d x 007 c"):
        write(tmp_path / "class.csv", "id,name\n" + "".join(f"{i},N{i}\n" for i in ids.split()))
        codes.append({paper.variant: paper.code for paper in papers(path)})
    assert all(codes[0][id] == codes[1][id] for id in ("007", "c", "d"))


def with_entries(folder, entries, more=""):
    for id, points, tags in (
        ("p/a", 1, "easy"),
        ("p/b", 2, "easy"),
        ("p/c", 3, ""),
        ("p/d", 4, ""),
    ):
        write(folder / f"questions/{id}.md", number(points=points, tags=tags))
    return write(folder / "exam.yaml", f"seed: 1\nbanks: [questions]\n{more}questions:\n{entries}")


def test_pools_give_equal_totals_and_no_question_twice(tmp_path):
    entries = (
        '- p/d\n- {pick: 2, from: "p/*", points: 5}\n- {pick: 1, from: p, tag: easy, points: 2}'
    )
    made = papers(with_entries(tmp_path, entries), variants=30)
    orders = {tuple(item.instance.id for item in paper.items) for paper in made}
    assert {paper.points for paper in made} == {16}
    assert {tuple(sorted(order)) for order in orders} == {("p/a", "p/b", "p/c", "p/d")}
    assert {order[3] for order in orders} == {"p/a", "p/b"}


def test_shuffling_keeps_values_and_sections(tmp_path):
    path = with_entries(tmp_path, "")
    text = "seed: 1\nsections:\n- questions: [p/a, p/b, p/c]\n- questions: [p/d]\n"
    plain = answers(write(path, text), variants=20)
    assert answers(write(path, text + "shuffle: yes"), variants=20) == plain
    orders = {tuple(item.slot for item in paper.items) for paper in papers(path, variants=20)}
    assert len(orders) > 3 and {order[3] for order in orders} == {3}


@pytest.mark.parametrize(
    ("entries", "more", "line", "said"),
    [
        ("- p/a\n- p/aa", "", 5, "did you mean `p/a`"),
        ("- p/a\n- p/a", "", 5, "twice"),
        ("- {id: p/a, pionts: 2}", "", 4, "did you mean `points`"),
        ("- {id: p/a, points: -2}", "", 4, "positive number"),
        ("- {pick: 1, from: p/*}", "", 4, "add `points: 4`"),
        ("- {pick: 5, from: p/*, points: 1}", "", 4, "only 4"),
        ("- {pick: 1, from: p/*, tag: esay}", "", 4, "did you mean `easy`"),
        ("- p/a", "varaints: 3\n", 3, "did you mean `variants`"),
        ("- p/a", "variants: 99999999\n", 3, "1 to 10000"),
        ("- p/a", "paper: a5\n", 3, "a4 or letter"),
        ("- p/a", "seed: 2\n", 3, "twice"),
        ("- p/a\n\t- p/b", "", 5, "not valid YAML"),
        ("- " + "[" * 200_000, "", 4, "nesting"),
        ("- " + "[" * 30 + "]" * 30, "", 4, "limit"),
        ("- &a [*a]", "", 4, "limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_in_an_exam_file_names_its_line(tmp_path, entries, more, line, said):
    path = with_entries(tmp_path, entries, more)
    with pytest.raises(ExamgenError) as caught:
        papers(path)
    assert (caught.value.file, caught.value.line) == (path, line)
    assert said in str(caught.value)


def test_a_bomb_of_aliases_is_refused(tmp_path):
    lines = ["a0: &a0 [x]"] + [f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]" for n in range(1, 12)]
    with pytest.raises(ExamgenError, match="limit"):
        Exam(write(tmp_path / "exam.yaml", "\n".join(lines)))


WORDS = ["questions", "sections", "title", "pick", "from", "id", "points", "p/a", "seed", "banks"]
SIGNS = [
    ": ",
    "- ",
    "\n",
    "\n  ",
    "[",
    "]",
    "{",
    "}",
    ", ",
    "1",
    "nan",
    "&a ",
    "*a",
    "? ",
    "\0",
    "~",
]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    st.sampled_from(["", "questions:\n- ", "sections:\n- "]),
    st.lists(st.sampled_from(WORDS + SIGNS)),
)
def test_a_garbled_exam_file_never_crashes(tmp_path_factory, start, pieces):
    path = tmp_path_factory.getbasetemp() / "garbled.yaml"
    path.write_text(start + "".join(pieces))
    try:
        assert Exam(path).slots
    except ExamgenError as error:
        assert error.file == path and error.cure


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(1, 400), st.lists(st.integers(1, 12), min_size=1, max_size=12))
def test_scaled_points_add_up_and_none_vanishes(quarters, weights):
    shares = shared_out(quarters / 4, tuple(weights))
    assert sum(shares) == pytest.approx(quarters / 4, abs=1e-9) and min(shares) > 0


def test_the_first_use_appends_a_seed_and_every_copy_then_agrees(tmp_path):
    write(tmp_path / "questions/a.md", number())
    path = tmp_path / "exam.yaml"
    path.write_bytes("title: Prüfung\r\nseed:\r\nquestions: [a]".encode("cp1252"))
    first = papers_of(path)
    assert "Added a random seed" in first.notes[0] and len(first.record.seed) == 18
    copy = write(tmp_path / "copy.yaml", path.read_text())
    assert papers(copy) == first.record.papers and first.record.papers[0].cover.title == "Prüfung"


def test_show_gives_what_the_exam_has_even_after_a_redraw(here):
    path = exam(here, {"a": number(5)})
    drawn = answers(path, variants=12)
    for variant in range(1, 13):
        shown = examgen.show("a", exam=path, variant=variant)
        assert shown.parts[0].answer == drawn[f"{variant:03}", "a"]


def test_rescaled_parts_get_whole_or_half_points():
    assert part_points(10, (3, 3, 2)) == (4, 4, 2)
    assert part_points(1, (1, 1, 1, 1)) == (0.25,) * 4
    rng = random.Random(1)
    for _ in range(300):
        weights = tuple(rng.randint(1, 4) for _ in range(rng.randint(2, 5)))
        total = rng.randint(sum(weights), 30)
        shares = part_points(total, weights)
        assert sum(shares) == total and all(share % 0.5 == 0 for share in shares)
