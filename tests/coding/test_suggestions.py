from collections import Counter

import numpy as np
import pytest

from mfpy import InputError, coding
from mfpy.coding import Codebook, Index, edits
from mfpy.coding.letters import Letters
from mfpy.core.sampling import Chance
from tests.coding.books import WORDS, history
from tests.coding.model import library_model


def arbitrary(texts):
    return np.array([Chance(sum(map(ord, text.casefold().replace(" ", "")))).normals(6) for text in texts])


def test_letters_equal_the_literal_formula():
    texts, later = ["bad sleep", "sleep sleepy", "no money", "a", "bad bad debts"], ["sleeping pills"]

    def runs(text):
        words = [f" {word} " for word in set(text.split())]
        return Counter(run for w in words for run in {w[i : i + n] for n in (2, 3, 4) for i in range(len(w) - n + 1)})

    uses, every = sum(map(runs, texts), Counter()), [*sum(map(runs, texts + later), Counter())]
    weights = [1 + np.log(6 / (1 + min(5, uses[run]))) for run in every]
    vectors = np.array([[runs(text)[run] for run in every] for text in texts + later]) * weights
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    letters, rows, shares = Letters(texts), np.array([5, 0, 1]), np.array([2, 1, -0.5])
    letters.extend(later)
    total = shares @ vectors[rows]
    np.testing.assert_allclose(letters.compare(rows, shares), vectors @ total, atol=1e-12)
    assert letters.square(rows, shares) == pytest.approx(total @ total)


@pytest.mark.parametrize(
    ("asked", "like", "unlike"),
    [
        ("INSONIA!", "tenho insónias", "sem dinheiro"),
        ("плохо сплю", "совсем не сплю", "нет денег"),
        ("睡不着", "失眠想睡觉", "没有钱"),
        ("नींद नहीं आती", "नींद की कमी", "पैसे की चिंता"),
        ("นอนไม่หลับ", "นอนน้อย", "เงินหมด"),
        ("قلة النوم", "صعوبة النوم", "ديون"),
        ("😴😴", "😴", "💸"),
    ],
)
def test_any_script(asked, like, unlike):
    assert coding.suggest([asked], {unlike: "1", like: "2"}) == [["2", "1"]]


@pytest.mark.parametrize("embed", [None, arbitrary])
@pytest.mark.parametrize("seed", range(3))
def test_a_used_index_answers_as_a_new_one_does(embed, seed):
    def answers(index, book):
        index.suggest("sleep", book)  # as the page does, before the vectors of new names have come
        if embed:
            index.add_vectors(lacking := index.lacking(book), embed(lacking).ravel())
        return [index.suggest(text, book) for text in texts], [index.more_like(name, book) for name in book.members]

    texts = [*WORDS[:8], "worker", "sleepless", "?"]
    used, books = Index(texts), [*history(seed, 25)]
    for book in books + books[::-3]:
        assert answers(used, book) == answers(Index(texts), book)


def test_one_decision_is_learnt_and_unlearnt():
    index, book = Index(["brain zaps", "zaps", "sad", "zapping"]), edits.create(Codebook(), ["Mood", "Shock"])
    after = edits.assign(book, "brain zaps", "Shock")
    assert [index.suggest("zaps", version, 1) for version in (book, after, book)] == [["Mood"], ["Shock"], ["Mood"]]
    assert index.more_like("shock", after, 2) == ["zaps", "zapping"]


def test_meaning_waits_for_every_statement_and_can_be_dropped():
    index, book = Index(["x", "y"]), edits.create(Codebook(), ["P", "Q"])
    index.add_vectors(["x", "P", "Q"], [[0, 1], [1, 0], [0, 2]])
    assert (index.lacking(book), index.suggest("x", book)) == (["y"], ["P", "Q"])
    index.add_vectors(["y"], [[1, 0]])
    assert index.suggest("x", book) == ["Q", "P"]
    index.forget_vectors()
    assert index.suggest("x", book) == ["P", "Q"]


def test_edges():
    assert coding.suggest([], {}) == coding.draft([]) == []
    assert coding.suggest([], {}, ["a"], arbitrary) == []
    assert coding.suggest(["a", " "], {}) == [[], []]
    assert coding.suggest(["pain"], {"x": "Pain", "pains": "Aches", "pain!": "Aches"}, count=1) == [["Pain"]]
    assert coding.draft(["a", "A", "", "b"]) == [1, 1, 0, 2]
    assert coding.draft(["a", "a!", "a?", "a."], 2) == [1] * 4
    for bad in (lambda texts: [[1.0]], lambda texts: [[np.nan]] * len(texts)):
        with pytest.raises(InputError, match="model"):
            coding.suggest(["a", "b"], {}, ["c"], bad)
    for statements in ("abc", ["a", None]):
        with pytest.raises(InputError, match="list of texts"):
            coding.draft(statements)


def test_a_draft_finds_planted_groups_and_names_them():
    stems, extras = ["headache", "nausea", "insomnia"], ["", " bad", " mild", " daily", " odd"]
    texts = [stem + extra for stem in stems for extra in extras]
    assert len({*zip(coding.draft(texts, 3), np.repeat(stems, 5), strict=True)}) == 3
    groups = Index(texts).draft(edits.assign(Codebook(), texts[:5], "Pain"), 2)
    assert sorted((group.name, len(group.statements)) for group in groups) == [("insomnia", 5), ("nausea", 5)]


def test_the_model_knows_meaning():
    embed = library_model()
    found = coding.suggest(["I lie awake", "can't pay the rent"], {}, ["Finances", "Family", "Insomnia"], embed, 1)
    assert found == [["Insomnia"], ["Finances"]]
    vectors = embed(["sad", "word " * 1000, ""])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    np.testing.assert_array_equal(vectors[:1], embed(["sad"]))
    assert embed([]).shape == (0, 384)


def test_a_model_from_a_folder_and_a_wrong_hash(tmp_path, monkeypatch):
    embed = library_model()
    with pytest.raises(InputError, match="must hold"):
        coding.sentence_model(tmp_path)
    for name in ("onnx/model_quantized.onnx", "tokenizer.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(coding.meaning._fetch(name).read_bytes())
    np.testing.assert_array_equal(coding.sentence_model(tmp_path)(["sad"]), embed(["sad"]))
    (tmp_path / "tokenizer.json").write_text("{}")
    with pytest.raises(InputError, match="not a sentence model"):
        coding.sentence_model(tmp_path)
    monkeypatch.setitem(coding.meaning.HASHES, "tokenizer.json", "0")
    with pytest.raises(InputError, match="not the file"):
        coding.sentence_model()
