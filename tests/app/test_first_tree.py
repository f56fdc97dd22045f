"""A large study shows its joined tree while the search goes on."""

from lxml import html

from tests.app.user import User
from tests.samples import as_csv, scores


def drafts(user):
    user.edit()
    return html.fromstring(user.outline).xpath("//@data-draft")


def test_the_joined_tree_is_marked_and_never_exported(monkeypatch):
    content = as_csv(scores(40, 25))
    small = User(content)
    small.answer_before_download()
    assert not drafts(small)
    expected = {name: small.download(name) for name in ("tree.nwk", "tree.svg")}

    monkeypatch.setattr("mfpy.study.analysis.LONG_SEARCH", 30)
    user = User(content)
    user.answer_before_download()
    first = user.ask_page("panel", panel=drafts(user)[0])
    assert "This is a first tree" in first["html"]
    assert "data-download" not in first["html"]
    assert drafts(user)
    assert {name: user.download(name) for name in expected} == expected
    assert not drafts(user)
    assert user.ask_page("panel", panel="tree")["figures"]["tree"] != first["figures"]["tree"]
