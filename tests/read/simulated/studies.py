"""Simulated studies, in words that the reader does not know."""

import random
from dataclasses import dataclass

HEADINGS = ["who", "what", "much", "place", "when", "cohort", "years", "remark", "kin", "summary"]
LANGUAGES = [
    dict(zip(HEADINGS, words.split(), strict=True))
    for words in (
        "Informant Concern Bother Turn Checkup Ward Lifespan Aside Kin Overall",
        "Osoba Dolegliwość Nasilenie Kolejność Pomiar Oddział Wiek Uwagi Rodzina Razem",
        "Vastaaja Vaiva Voimakkuus Järjestys Kerta Osasto Ikä Lisätieto Perhe Yhteensä",
        "Deltagare Besvär Styrka Ordning Tillfälle Avdelning Ålder Anmärkning Familj Sammanlagt",
        "Danışan Şikayet Şiddet Sıra Ölçüm Bölüm Yaş Açıklama Aile Toplam",
        "Peserta Keluhan Tingkat Urutan Pertemuan Kelompok Usia Catatan Keluarga Jumlah",
        "Участник Жалоба Сила Порядок Замер Отделение Возраст Заметка Семья Всего",
    )
]
ITEMS = [
    "insomnia,debts,grief,panic,loneliness,guilt,anger,fatigue,headaches,shame,rows at home,fear of crowds,low mood,"
    "drinking,nightmares,exams,my boss,back pain,worrying,jealousy,bad memory,overeating,the future,being judged",
    "bezsenność,długi,żałoba,lęk,samotność,wina,złość,zmęczenie,bóle głowy,wstyd,kłótnie w domu,tłum,smutek,picie,"
    "koszmary,egzaminy,mój szef,ból pleców,zamartwianie,zazdrość,słaba pamięć,objadanie,przyszłość,ocena innych",
    "unettomuus,velat,suru,paniikki,yksinäisyys,syyllisyys,viha,väsymys,päänsärky,häpeä,riidat kotona,väkijoukot,"
    "alakulo,juominen,painajaiset,tentit,oma pomo,selkäkipu,murehtiminen,kateus,huono muisti,ahminta,tulevaisuus,kiire",
]
_FULL_NAMES = (
    "Aino Aalto,Bartek Berg,Cem Celik,Dewi Dahl,Ebba Eklund,Farid Gorski,Greta Halme,Hanna Jansson,Ilkka Kaya,"
    "Jonas Lind,Kasia Mazur,Lars Nowak,Mirja Oran,Nils Pekka,Oya Rask,Putri Sari,Rauno Tan,Selin Vik"
)
NAMES, SURNAMES = zip(*map(str.split, _FULL_NAMES.split(",")), strict=True)
SCALE_WORDS = [["scarcely", "a bit", "fairly", "hugely"], ["wcale", "trochę", "dość", "bardzo"]]
OCCASIONS = [["intake", "midway", "discharge"], ["kevät", "kesä", "syksy"], ["1", "2", "3"], ["M1", "M2", "M3"]]
WARDS = [["north", "south", "east"], ["Aula", "Borg"], ["dzienny", "stacjonarny"]]


@dataclass
class Study:
    chance: random.Random
    words: dict[str, str]
    items: list[str]
    lists: dict[str, dict[str, float]]
    """Each person's items, in their order, with their scores."""
    top: int

    def fact(self, kind):
        """A heading, and a value for each person."""
        pick, wards = self.chance, self.chance.choice(WARDS)
        heading, draw = {
            "years": (self.words["years"], lambda: pick.randint(18, 76)),
            "ward": (self.words["cohort"], lambda: pick.choice(wards)),
            "code": (self.words["cohort"], lambda: pick.randint(1, 2)),
            "dummy": (self.words["cohort"], lambda: pick.randint(0, 1)),
            "schooling": ("Lvl", lambda: pick.randint(1, 5)),
            "index": ("Idx7", lambda: round(pick.uniform(0.5, 6.5), 2)),
            "remark": (
                self.words["remark"],
                lambda: pick.choice(["", "", "came in late", "phoned twice", "left early"]),
            ),
            "day": (self.words["when"], lambda: f"2025-{pick.randint(1, 12):02}-{pick.randint(1, 28):02}"),
        }[kind]
        return heading, {person: draw() for person in self.lists}

    def again(self):
        """The same people's lists on another occasion."""
        return {person: draw_list(self.chance, self.items, self.top) for person in self.lists}


def draw_list(chance, items, top):
    weights = [1 / (rank + 3) for rank in range(len(items))]
    listed = dict.fromkeys(chance.choices(items, weights, k=chance.randint(2, min(7, len(items) - 1))))
    return {item: chance.randint(1, top) for item in listed}


def draw_labels(chance, count, style):
    if style == "names":
        pool = NAMES if count <= len(NAMES) else [f"{name} {surname}" for name in NAMES for surname in SURNAMES]
        return chance.sample(pool, count)
    if style == "numbers":
        start = chance.choice([1, 1, 101, 2001])
        return [str(number) for number in sorted(chance.sample(range(start, start + count + count // 5), count))]
    stem = chance.choice(["K", "ZX-", "u"])
    return [f"{stem}{number:02}" for number in range(1, count + 1)]


def draw_study(chance, rated=True, style=None, sizes=(6, 9, 15, 40, 150)):
    items = chance.sample(chance.choice(ITEMS).split(","), chance.choice([6, 9, 14, 24]))
    items = [item.capitalize() for item in items] if chance.random() < 0.5 else items
    people = draw_labels(chance, chance.choice(sizes), style or chance.choice(["names", "codes", "numbers"]))
    top = chance.choice([5, 7, 7, 10]) if rated else 1
    return Study(chance, chance.choice(LANGUAGES), items, {p: draw_list(chance, items, top) for p in people}, top)
