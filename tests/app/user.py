"""The page's Python without a browser, worked through its own controls as the page's script works them."""

import json

from lxml import html

from web.app.session import Session

TYPED = ["", "0", "1", "2", "3", "9", "25", "2,5", "-1", "1e999", "9" * 30, "Sono", "q1", "yes = 1; no = 0", "<b>"]


class User:
    def __init__(self, content, name="study.csv", example=None):
        self.session, self.name, self.look, self.settings = Session(lambda _: None), name, {}, None
        self.session.handle(json.dumps({"action": "load", "name": name, "example": example}), content)
        self.edit()

    def ask(self, action, **request):
        reply = self.session.handle(json.dumps({"action": action, **request}))
        return reply if isinstance(reply, bytes) else json.loads(reply)

    def ask_page(self, action, **request):
        return self.ask(action, settings=self.settings, look=self.look, **request)

    def edit(self, *edit):
        """Make an edit, if any, and give what the page then says of it."""
        reply = self.ask_page("frame", edits=[edit] if edit else [], name=self.name)
        self.settings, self.look = reply["states"][-1], reply.get("look", self.look)
        self.has_results, self.outline = "html" in reply, reply.get("html") or reply["problem"]
        return html.fromstring(f"<div>{reply['said']}</div>").text_content()

    @property
    def given(self):
        return json.loads(self.settings)

    def page(self, view=None):
        """The page with all its panels."""
        if view:
            self.look["view"] = view
            self.edit()
        panels = html.fromstring(self.outline).xpath("//@data-panel")
        return html.fromstring("".join([self.outline, *(self.ask_page("panel", panel=p)["html"] for p in panels)]))

    def download(self, name):
        """The file, or `None` if there is a message instead."""
        if "message" in self.ask_page("prepare", file=name):
            return None
        pieces = []
        while isinstance(reply := self.ask("next"), bytes):
            pieces.append(reply)
        return b"".join(pieces) if "name" in reply else None

    def answer_before_download(self):
        while self.has_results and (buttons := html.fromstring(self.outline).xpath("//*[@id='questions']//@data-edit")):
            self.edit(*json.loads(buttons[0]))

    def use(self, control, draw, typed=TYPED):
        """Use a control, with a value drawn at random."""
        value = []
        if control.tag == "select":
            value = [json.loads(draw.choice(control.xpath(".//option/@value")))]
        elif control.tag in ("input", "textarea"):
            kind = control.get("type", "text")
            kinds = {
                "checkbox": control.get("checked") is None,
                "text": draw.choice(typed),
                "file": [*b"item,new name"],
            }
            value = [kinds[kind] if kind in kinds else json.loads(control.get("value"))]
        if control.get("data-edit"):
            return self.edit(*json.loads(control.get("data-edit")), *value)
        look = control.get("data-look")
        self.look |= json.loads(look) if look else {control.get("data-set-look"): value[0]}
        return self.edit()


def controls(page):
    return page.xpath("//*[@data-edit or @data-look or @data-set-look][not(self::td)]")
