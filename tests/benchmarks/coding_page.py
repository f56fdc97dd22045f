"""A scripted coder who knows the right concepts works in the page: how many keys it takes, and how soon they answer.

Usage: python -m tests.benchmarks.coding_page patient_complaints.csv
"""

import csv
import sys
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from mfpy.core.text import folded
from tests.browser.driver import App, Server, launch
from tests.read.writers import as_text

FIRST = 300
CHOICES = "[...document.querySelectorAll('.choices button')].map(({ dataset }) => JSON.parse(dataset.edit).at(-1))"


def press(app, key):
    app.page.keyboard.press(key)
    app.settle()


def decide(app, concept, statement):
    """Type the concept until it is on offer. Give the number of keys."""
    for typed in range(len(concept) + 1):
        offered = list(map(folded, app.page.evaluate(CHOICES)))
        if folded(concept) in offered and (not typed or (typed > 1 and concept[typed - 2 : typed].isalpha())):
            press(app, str(offered.index(folded(concept)) + 1))
            return typed + 1
        if typed == len(concept) or (not typed and folded(statement) == folded(concept)):
            break
        press(app, concept[typed])
    press(app, "Enter")
    return typed + 1


def open_coding(app, rows, codebook):
    app.choose(as_text([["Patient", "Complaint"], *rows]))
    app.view("coding")
    if codebook:
        app.choose(as_text(codebook), field="[data-edit*=load_codebook]")
    app.page.focus("#category")


def count_keys(app, rows, names):
    truth = {folded(row["Complaint"]): row["Concept"] for row in reversed(rows)}
    open_coding(app, [[row["Patient"], row["Complaint"]] for row in rows], [[name] for name in names])
    keys = 2 * bool(names)
    while app.page.locator("#statement").count():
        keys += decide(app, truth[folded(statement := app.text("#statement"))], statement)
    saved = csv.DictReader(app.download("codebook.csv").decode("utf-8-sig").splitlines())
    made = {folded(row["statement"]): folded(row["category"]) for row in saved if row["statement"]}
    assert made == {text: folded(concept) for text, concept in truth.items()}
    # Release 1.0.0 has a field for each wording, twelve to a page: a Tab, and the concept unless it is the wording.
    return keys, sum(1 + len(name) * (folded(name) != text) for text, name in truth.items()) + len(truth) // 12


def time_keys(app, rows, statements):
    """With all but 200 statements coded. Past the real ones, statements are two complaints joined."""
    truth, draw = {folded(row["Complaint"]): row["Concept"] for row in rows}, Random(0)
    real = list(truth.items())
    while len(truth) < statements:
        (first, concept), (second, _) = draw.sample(real, 2)
        truth[f"{first} and {second}"] = concept
    lists = [[f"P{at // 10}", text] for at, text in enumerate(truth)]
    open_coding(app, lists, [["statement", "category"], *list(truth.items())[200:]])
    times = []
    for _ in range(40):
        press(app, "1")
        times.append(app.page.evaluate("next"))
    return median(times), max(times[1:])


NEXT = """
let pressed, statement;
addEventListener("keydown", () => (pressed = performance.now()), true);
new MutationObserver(() => {
  const now = document.querySelector("#statement")?.textContent;
  if (now !== statement) [statement, window.next] = [now, performance.now() - pressed];
}).observe(document, { subtree: true, childList: true, characterData: true });
"""

if __name__ == "__main__":
    rows = list(csv.DictReader(Path(sys.argv[1]).read_text("utf-8-sig").splitlines()))
    with sync_playwright() as playwright, launch(playwright) as browser:
        server, context = Server(), browser.new_context()
        context.add_init_script(NEXT)
        app = App(context.new_page(), server.url)
        for count in (3_000, 20_000):
            print(f"{count:,} statements: median and longest ms to the next suggestions", time_keys(app, rows, count))
        concepts = ["category", *sorted({row["Concept"] for row in rows})]
        for title, names in (("with the list of concepts", concepts), ("from nothing", [])):
            print(f"Keys and clicks {title}, here and in 1.0.0:", count_keys(app, rows[:FIRST], names))
        server.stop()
