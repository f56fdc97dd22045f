import random

from lxml import etree

from mfpy.core.markup import SLOT, around, render, tag


def test_any_text_comes_back_or_is_marked_as_lost():
    draw = random.Random(0)
    for _ in range(300):
        text = "".join(draw.choices("<>&\"'; ]!-\t\n\r\0\x1b\ud800\uffffé王😀a", k=12))
        root = etree.fromstring(render(tag("a", text, tag("b"), text, title=text)))
        expected = "".join("\ufffd" if letter in "\0\x1b\ud800\uffff" else letter for letter in text)
        assert root.text == root[0].tail == root.get("title") == expected


def test_text_cannot_pose_as_the_slot():
    assert around(tag("a", "<!--slot-->", SLOT)) == ("<a>&lt;!--slot--&gt;", "</a>")
