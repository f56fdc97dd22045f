"""Kinds of file. Each gives the rows of a simulated file, what it truly says, and any option that only a user knows."""

from itertools import combinations, zip_longest

from tests.read.simulated.studies import NAMES, OCCASIONS, SCALE_WORDS, draw_study

TUNED, HELD_OUT, UNTELLABLE = {}, {}, {}
"""The rules were worked out on the first, and checked against the second. No cell or heading betrays the third."""


def kind(group, *variants):
    def register(write):
        for variant in variants or [None]:
            name = write.__name__.replace("_", " ") + (f": {variant}" if variant else "")
            group[name] = (lambda chance, variant=variant: write(chance, variant)) if variant else write
        return write

    return register


def add_column(study, rows, heading, values, first=1):
    at = study.chance.choice([first, len(rows[0])])
    return [[*row[:at], value, *row[at:]] for row, value in zip(rows, [heading, *values], strict=True)]


def add_fact(study, rows, fact):
    if fact == "plain":
        return rows
    heading, values = study.fact(fact)
    return add_column(study, rows, heading, [values[row[0]] for row in rows[1:]])


def wide(study, lists=None):
    absent = study.chance.choice([0, ""])
    rows = ([who, *(said.get(item, absent) for item in study.items)] for who, said in (lists or study.lists).items())
    return [[study.words["who"], *study.items], *rows]


def long(study, lists=None, order=False):
    words, rated = study.words, study.top > 1
    rows = [[words["who"], *[words["place"]] * order, words["what"], *[words["much"]] * rated]]
    for who, said in (lists or study.lists).items():
        rows += [[who, *[at] * order, item, *[said[item]] * rated] for at, item in enumerate(said, 1)]
    return rows


def either(chance, **more):
    return draw_study(chance, rated=chance.random() < 0.6, **more)


def on_occasions(study):
    return {when: study.again() for when in study.chance.choice(OCCASIONS)[: study.chance.randint(2, 3)]}


def by_occasion(study, occasions):
    return {f"{who} / {when}": lists[who] for who in study.lists for when, lists in occasions.items()}


@kind(TUNED, "plain", "years", "ward", "remark", "day")
def table(chance, fact):
    study = either(chance)
    return add_fact(study, wide(study), fact), study.lists


@kind(TUNED, "code", "schooling", "index")
def ratings_and_a_number(chance, fact):
    study = draw_study(chance)
    return add_fact(study, wide(study), fact), study.lists


@kind(TUNED, "title", "title of two cells", "note", "total row", "total column", "missing code", "slip", "order shown")
def table_with(chance, twist):
    study = draw_study(chance)
    rows, words = wide(study), study.words
    if twist.startswith("title"):
        rows = [["Klinikka Aurora", *["", "III 2025"] * (twist != "title")], *[[]] * chance.randint(0, 1), *rows]
    elif twist == "note":
        rows += [[], [chance.choice(["0 = ei mainittu", "Zebrane przez zespół oddziału w marcu", "Insamlat 2025"])]]
    elif twist == "total row":
        rows.append([words["summary"], *(sum(said.get(i, 0) for said in study.lists.values()) for i in study.items)])
    elif twist == "total column":
        rows = add_column(study, rows, words["summary"], [sum(said.values()) for said in study.lists.values()])
    elif twist == "order shown":
        rows[0] += ["Vis1", "Vis2", "Vis3"]
        rows[1:] = [row + chance.sample([1, 2, 3], 3) for row in rows[1:]]
    else:
        row, at = chance.choice(rows[1:]), chance.randrange(len(study.items))
        row[at + 1] = chance.choice([99, -9, 999] if twist == "missing code" else ["4..", "o", "?", "3 4"])
        study.lists[row[0]].pop(study.items[at], None)
    return rows, study.lists


@kind(TUNED)
def table_in_words(chance):
    study, scale = draw_study(chance), chance.choice(SCALE_WORDS)
    lists = {who: {item: chance.randint(1, 4) for item in study.items} for who in study.lists}
    rows = [wide(study)[0], *([who, *(scale[score - 1] for score in said.values())] for who, said in lists.items())]
    return rows, lists, {"words": [(word, score) for score, word in enumerate(scale, 1)]}


@kind(TUNED, "table", "list")
def occasions_in_a(chance, layout):
    study = either(chance, sizes=(4, 9, 30))
    occasions, write = on_occasions(study), wide if layout == "table" else long
    rows = [[row[0], when, *row[1:]] for when, lists in occasions.items() for row in write(study, lists)[1:]]
    if chance.random() < 0.7:
        rows.sort(key=lambda row: list(study.lists).index(row[0]))
    return [[study.words["who"], study.words["when"], *write(study)[0][1:]], *rows], by_occasion(study, occasions)


@kind(TUNED, "blank corner", "codes")
def people_in_columns(chance, twist):
    study = draw_study(chance, style="names" if twist == "blank corner" else "codes", sizes=(4, 8, 30))
    rows = [list(row) for row in zip(*wide(study), strict=True)]
    rows[0][0] = "" if twist == "blank corner" else study.words["what"]
    return rows, study.lists


@kind(TUNED, "plain", "years", "ward", "code", "schooling", "day")
def mentions(chance, fact):
    study = either(chance)
    return add_fact(study, long(study, order=chance.random() < 0.5), fact), study.lists


@kind(TUNED, "slip in a fact", "codes", "times", "labels once", "row numbers", "footer", "no header", "full stops")
def mentions_with(chance, twist):
    study = either(chance)
    rows = long(study)
    if twist == "slip in a fact":
        heading, values = study.fact("schooling")
        column = [values[row[0]] for row in rows[1:]]
        column[chance.randrange(len(column))] += 1
        rows = add_column(study, rows, heading, column)
    elif twist == "codes":
        rows = add_column(study, rows, "Klass", [f"theme {'abcde'[study.items.index(r[1]) % 5]}" for r in rows[1:]], 2)
    elif twist == "times":
        rows = add_column(study, rows, "ms", [chance.randint(400, 9000) for _ in rows[1:]], 2)
    elif twist == "labels once":
        rows = [["" if at and row[0] == rows[at - 1][0] else row[0], *row[1:]] for at, row in enumerate(rows)]
    elif twist == "row numbers":
        rows = [[at or "Lp", *row] for at, row in enumerate(rows)]
    elif twist == "footer":
        spaced = ([[]] * (at > 1 and row[0] != rows[at - 1][0]) + [row] for at, row in enumerate(rows))
        rows = [*(row for some in spaced for row in some), [], ["99 = brak oceny"]]
    elif twist == "full stops":
        again = [row for at, row in enumerate(rows) if any(row[1] == other[1] for other in rows[:at])]
        for row in again[::3]:
            row[1] += "."
    return rows[twist == "no header" :], study.lists


@kind(TUNED, "plain", "years", "ward", "scores last")
def side_by_side(chance, twist):
    study = either(chance) if twist != "scores last" else draw_study(chance)
    width, words, rated = max(map(len, study.lists.values())), study.words, study.top > 1
    slots = [[(f"{words['what']} {at}", f"{words['much']} {at}") for at in range(1, width + 1)]]
    slots += [[*said.items(), *[("", "")] * (width - len(said))] for said in study.lists.values()]
    if twist == "scores last":
        cells = [[pair[part] for part in (0, 1) for pair in row] for row in slots]
    else:
        cells = [[cell for pair in row for cell in pair[: 1 + rated]] for row in slots]
    rows = [[who, *row] for who, row in zip([words["who"], *study.lists], cells, strict=True)]
    return add_fact(study, rows, twist if twist != "scores last" else "plain"), study.lists


@kind(TUNED, "plain", "years", "ward", "numbered", "spaces")
def in_one_cell(chance, twist):
    study = either(chance) if twist != "spaces" else draw_study(chance, rated=False)
    mark, form = chance.choice(["; ", ";", "\n", ", ", "|"]), chance.choice(["{} ({})", "{}: {}", "{} ({}/10)"])
    if twist == "spaces":
        mark, study.lists = " ", {w: {i.replace(" ", "_"): 1 for i in said} for w, said in study.lists.items()}
    rows = [[study.words["who"], study.words["what"]]]
    for who, said in study.lists.items():
        texts = [form.format(item, score) if study.top > 1 else item for item, score in said.items()]
        rows.append([who, mark.join(f"{at}. " * (twist == "numbered") + text for at, text in enumerate(texts, 1))])
    return add_fact(study, rows, twist if twist in ("years", "ward") else "plain"), study.lists


@kind(TUNED, "one heading", "two headings")
def a_list_in_each_column(chance, twist):
    study = either(chance, style=chance.choice(["names", "codes"]), sizes=(4, 8, 20))
    what, much = ([study.words[name]] * (twist == "two headings") for name in ("what", "much"))
    both = ([[who, *what, *said], ["", *much, *said.values()]] for who, said in study.lists.items())
    columns = [column for pair in both for column in pair[: 1 + (study.top > 1)]]
    return [list(row) for row in zip_longest(*columns, fillvalue="")], study.lists


@kind(TUNED)
def a_column_for_each_session(chance):
    study = draw_study(chance, sizes=(3, 9, 30))
    sessions = [f"{study.words['when']} {at}" for at in range(1, chance.choice([3, 4, 9]))]
    rows, truth = [[study.words["who"], study.words["what"], *sessions]], {}
    for who, said in study.lists.items():
        came = sessions[: chance.choice([len(sessions), len(sessions), 2])]
        truth |= {f"{who} / {when}": {item: chance.randint(1, 7) for item in said} for when in came}
        rows += [[who, item, *(truth.get(f"{who} / {when}", {}).get(item, "") for when in sessions)] for item in said]
    return rows, truth


@kind(TUNED)
def lists_under_marks(chance):
    study = draw_study(chance, rated=False)
    gap = [[]] * chance.randint(0, 1)
    return [row for who, said in study.lists.items() for row in [[f"# {who}"], *([i] for i in said), *gap]], study.lists


@kind(TUNED, "pairs", "square", "triangle")
def matrix(chance, form):
    people = list(draw_study(chance, style=chance.choice(["names", "codes"]), sizes=(4, 7, 25)).lists)
    truth = {person: {} for person in people}
    for one, other in combinations(people, 2):
        truth[one][other] = truth[other][one] = chance.randint(5, 95) / 100
    if form == "pairs":
        return [["Eka", "Toka", "Ero"], *([a, b, truth[a][b]] for a, b in combinations(people, 2))], truth
    rows = [[who, *(truth[who].get(other, 0) for other in people)] for who in people]
    return [["", *people], *(row[: at + 2] if form == "triangle" else row for at, row in enumerate(rows))], truth


@kind(TUNED, "label last", "families", "two facts", "sections", "means below", "spanning title", "yes or no")
def table_arranged(chance, twist):
    # Among six cases, a column of 0 and 1 cannot be told from a mild item.
    study = draw_study(
        chance,
        style="codes" if twist == "sections" else None,
        sizes=(15, 40) if twist == "yes or no" else (6, 9, 15, 40, 150),
    )
    rows, truth, words = wide(study), study.lists, study.words
    if twist == "label last":
        rows = [[*row[1:], row[0]] for row in rows]
    elif twist == "families":
        keys = [(f"{at // 3 + 1}", ("äiti", "isä", "lapsi")[at % 3]) for at in range(len(truth))]
        rows = [[*key, *row[1:]] for key, row in zip([(words["kin"], "Rooli"), *keys], rows, strict=True)]
        truth = {" / ".join(key): said for key, said in zip(keys, truth.values(), strict=True)}
    elif twist == "two facts":
        rows = add_fact(study, add_fact(study, rows, "years"), "code")
    elif twist == "sections":
        rows = [rows[0], ["Verrokit"], *rows[1:4], ["Hoidetut"], *rows[4:]]
    elif twist == "means below":
        means = [round(sum(said.get(item, 0) for said in truth.values()) / len(truth), 1) for item in study.items]
        rows.append(["Średnia", *means])
    elif twist == "spanning title":
        rows = [["", words["much"], *[""] * (len(study.items) - 1)], *rows]
    else:
        rows = add_fact(study, rows, "dummy")
    return rows, truth


@kind(TUNED, "shuffled", "item first", "ward first", "occasion last", "remarks", "two ratings", "title", "ranks")
def mentions_arranged(chance, twist):
    study = either(chance) if twist != "two ratings" else draw_study(chance)
    (head, *rows), truth = long(study, order=twist == "ranks"), study.lists
    if twist == "shuffled":
        chance.shuffle(rows)
    elif twist == "item first":
        head, *rows = ([row[1], row[0], *row[2:]] for row in [head, *rows])
    elif twist == "ward first":
        heading, wards = study.fact("ward")
        head, rows = [heading, *head], sorted(([wards[row[0]], *row] for row in rows), key=lambda row: row[0])
    elif twist == "occasion last":
        occasions = on_occasions(study)
        head, truth = [*head, study.words["when"]], by_occasion(study, occasions)
        rows = [[*row, when] for when, lists in occasions.items() for row in long(study, lists)[1:]]
    elif twist == "remarks":
        head, rows = (
            [*head, study.words["remark"]],
            [[*r, chance.choice(["", "", "", "said twice", "wept"])] for r in rows],
        )
    elif twist == "two ratings":
        head, rows = [*head, "Kesto"], [[*row, chance.randint(1, 5)] for row in rows]
    elif twist == "ranks":
        rows.sort(key=lambda row: (list(truth).index(row[0]), row[2]))
    return [["Haastattelut", "kevät 2025"]] * (twist == "title") + [head, *rows], truth


@kind(TUNED, "ragged", "scores first", "ordinals")
def side_by_side_arranged(chance, twist):
    study = draw_study(chance, rated=twist == "scores first")
    width, words = max(map(len, study.lists.values())), study.words
    if twist == "ragged":
        return [[words["who"], words["what"]], *([who, *said] for who, said in study.lists.items())], study.lists
    head = ["Eka", "Toka", "Kolmas", "Neljäs", "Viides", "Kuudes", "Viimeinen"][:width]
    cells = [list(said) for said in study.lists.values()]
    if twist == "scores first":
        head = [f"{words[name]}{at}" for at in range(1, width + 1) for name in ("much", "what")]
        cells = [[cell for item, score in said.items() for cell in (score, item)] for said in study.lists.values()]
    rows = ([who, *row, *[""] * (len(head) - len(row))] for who, row in zip(study.lists, cells, strict=True))
    return [[words["who"], *head], *rows], study.lists


@kind(HELD_OUT, "no labels", "names too", "count", "gap column", "percent scale", "two batches")
@kind(TUNED, "subscale", "diary")
def table_varied(chance, twist):
    study = draw_study(chance, style="numbers" if twist == "names too" else None)
    rows, truth, words = wide(study), study.lists, study.words
    if twist == "no labels":
        return [row[1:] for row in rows], {str(at): said for at, said in enumerate(truth.values(), 1)}
    if twist == "names too":
        rows = add_column(study, rows, "Etunimi", [chance.choice(NAMES) for _ in truth])
    elif twist == "count":
        rows = add_column(study, rows, "Lkm", [len(said) for said in truth.values()])
    elif twist == "subscale":
        rows = add_column(study, rows, "Osa A", [sum(s.get(i, 0) for i in study.items[:3]) for s in truth.values()], 4)
    elif twist == "gap column":
        rows = [["", *row[:3], "", *row[3:]] for row in rows]
    elif twist == "percent scale":
        study.lists = truth = {who: {item: 5 * chance.randint(2, 20) for item in said} for who, said in truth.items()}
        rows = add_fact(study, wide(study), "years")
    elif twist == "diary":
        days = {f"2025-03-{day:02}": study.again() for day in (3, 10)}
        rows = [[row[0], day, *row[1:]] for day, lists in days.items() for row in wide(study, lists)[1:]]
        return [[words["who"], words["when"], *study.items], *rows], by_occasion(study, days)
    else:
        rows = [*rows[:4], [], rows[0], *rows[4:]]
    return rows, truth


@kind(HELD_OUT, "own words", "fact once", "empty lists", "rated in words", "numbered items", "theme numbers", "by item")
def mentions_varied(chance, twist):
    study = draw_study(chance, rated=twist in ("rated in words", "numbered items") or chance.random() < 0.6)
    if twist in ("own words", "numbered items"):
        ends = ["lately", "at night", "since May", "and so on", "mostly", "again", "a lot", "at times"]
        word = (
            (lambda i: f"{i} {chance.choice(ends)}")
            if twist == "own words"
            else lambda i: str(study.items.index(i) + 11)
        )
        study.lists = {who: {word(item): score for item, score in said.items()} for who, said in study.lists.items()}
    rows, truth = long(study), study.lists
    if twist == "fact once":
        heading, years = study.fact("years")
        rows = add_column(study, rows, heading, [years.pop(row[0], "") for row in rows[1:]])
    elif twist == "empty lists":
        who = chance.choice(list(truth))
        rows = [
            [who] + [""] * (len(r) - 1) if r[0] == who else r
            for r in rows
            if r[0] != who or r[1] == next(iter(truth[who]))
        ]
        truth[who] = {}
    elif twist == "rated in words":
        scale = chance.choice(SCALE_WORDS)
        truth = {who: {item: score % 4 + 1 for item, score in said.items()} for who, said in truth.items()}
        rows[1:] = [[who, item, scale[score % 4]] for who, item, score in rows[1:]]
        return rows, truth, {"words": [(word, score) for score, word in enumerate(scale, 1)]}
    elif twist == "theme numbers":
        rows = add_column(study, rows, "Klass", [study.items.index(row[1]) % 4 + 1 for row in rows[1:]], 2)
    elif twist == "by item":
        rows[1:] = sorted(rows[1:], key=lambda row: row[1])
    return rows, truth


@kind(HELD_OUT, "bullets", "bare scores", "dated sessions", "sessions and a fact", "pairs twice")
def other_forms(chance, twist):
    if "sessions" in twist:
        rows, truth = a_column_for_each_session(chance)
        if twist == "sessions and a fact":
            years = {row[0]: chance.randint(18, 76) for row in rows}
            return [[row[0], years[row[0]] if at else "Vuodet", *row[1:]] for at, row in enumerate(rows)], truth
        days = {heading: f"2025-04-{3 * at:02}" for at, heading in enumerate(rows[0][2:], 1)}
        truth = {f"{who} / {days[when]}": said for case, said in truth.items() for who, when in [case.split(" / ")]}
        return [[*rows[0][:2], *days.values()], *rows[1:]], truth
    if twist == "pairs twice":
        (head, *rows), truth = matrix(chance, "pairs")
        return [head, *rows, *([other, one, value] for one, other, value in rows)], truth
    study = draw_study(chance, rated=twist == "bare scores")
    mark, form = ("\n", "- {}") if twist == "bullets" else ("; ", "{} {}")
    rows = ([who, mark.join(form.format(*entry) for entry in said.items())] for who, said in study.lists.items())
    return [[study.words["who"], study.words["what"]], *rows], study.lists


@kind(UNTELLABLE)
def yes_or_no_among_ticks(chance):
    study = draw_study(chance, rated=False)
    return add_fact(study, wide(study), "dummy"), study.lists


@kind(UNTELLABLE)
def yes_or_no_among_six_cases(chance):
    study = draw_study(chance, sizes=[6])
    return add_fact(study, wide(study), "dummy"), study.lists


@kind(UNTELLABLE)
def schooling_among_full_ratings(chance):
    study = draw_study(chance)
    study.lists = {who: {item: chance.randint(1, 5) for item in study.items} for who in study.lists}
    return add_fact(study, wide(study), "schooling"), study.lists


@kind(UNTELLABLE)
def names_over_capitalised_items(chance):
    study = draw_study(chance, style="names", sizes=(4, 8))
    rows = [[str(cell).title() for cell in row] for row in zip(*wide(study), strict=True)]
    return rows, {who: {item.title(): score for item, score in said.items()} for who, said in study.lists.items()}
