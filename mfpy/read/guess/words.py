"""Every word that the reader knows (mostly English and Portuguese). A word confirms what the cells suggest."""

import re

from mfpy.core.text import folded, unaccented

_PARTS: dict[str, set["Names"]] = {}
_WHOLES: dict[str, set["Names"]] = {}


def terms(name: str) -> list[str]:
    """The plain words of a name: `ResponseId_2` has `response` and `id`."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented(name)).lower())


class Names:
    """A family of column or row names. A short name belongs if it has one of `parts`, any name if it is a `whole`."""

    def __init__(self, parts: str = "", whole: str = "") -> None:
        for word in [part + ending for part in parts.split() for ending in ("", "s")]:
            _PARTS.setdefault(word, set()).add(self)
        for word in whole.split():
            _WHOLES.setdefault(word, set()).add(self)

    def match(self, words: list[str]) -> bool:
        return self in families(words)


def families(words: list[str]) -> set[Names]:
    return _WHOLES.get("".join(words), set()).union(*(_PARTS.get(word, ()) for word in words if len(words) <= 3))


IDENTIFIER = Names("id", "pid subjid caseid userid recordid identifier identificador identificacao")
_PARTICIPANT = "participant participante respondent respondente subject subj sujeito sujeto soggetto proband deelnemer"
_PERSON = "case caso person pessoa persona patient paciente paziente doente client cliente utente student aluno vp"
_PERSON += " panelist who sujet teilnehmer"
PERSON = Names(_PARTICIPANT, _PERSON)
CASE = Names(
    _PARTICIPANT,
    f"{_PERSON} cases name nome nombre nom record code codigo no nr num number numero n index row label fullname "
    "firstname yourname username caseno casenumber patientno patientnumber patientcode patientname clientname",
)
FAMILY = Names(whole="family familia household couple casal dyad")
MEMBER = Names(whole="member membro role")
TIME = Names(whole="time tempo t day dia week semana")
LABELS = (IDENTIFIER, CASE)
GROUPING = (FAMILY, MEMBER, TIME)
OCCASION = Names(
    "session sessao sesion wave visit visita timepoint occasion momento",
    "phase fase sitzung messzeitpunkt redcapeventname redcaprepeatinstance",
)
DESCRIPTIVE = Names(
    "age idade edad gender genero geschlecht leeftijd geslacht",
    "sex sexo sexe sesso alter eta gruppe groupe gruppo groep key legend legenda outcome improvement "
    "group grupo condition condicao arm cohort year ano birthyear yearofbirth site centre center "
    "ethnicity maritalstatus estadocivil escolaridade zip postcode howoldareyou whatisyourage filter consent",
)
REMARK = Names("comment comentario remark observacoes observacao email timestamp", "notes obs date data emailaddress")
ORDER = Names("order ordem orden position posicao rank serial trial", "pos seq sequence itemnum itemno itemnumber")
LATENCY = Names(whole="rt")
ITEM = Names(
    "item itens problem problema word palavra response resposta answer symptom sintoma event evento mention choice "
    "question probleme wort mot palabra parola",
    "variable",
)
SCORE = Names("score rating nota intensity intensidade severity gravidade pontuacao value valor weight peso grade")
SUMMARY = Names(
    "total totais totale totaal subtotal sum soma suma summe somme mean average avg moyenne mittelwert median mediana",
    "media mediageral mediatotal sd std stdev dp standarddeviation desviopadrao "
    "count contagem gesamt итого 合计 合計 minimum maximum minimo maximo score",
)
NO_ITEM = Names(whole="total subtotal grandtotal sum soma mean average none nothing nenhum nenhuma nada ninguno")
# These may name a case too, so they mark a summary only beside another, or if the arithmetic agrees.
WEAK_SUMMARY = Names(whole="min max m n all frequency frequencia")

# Columns that survey programs add. Some could name an item, so it takes three of them to mark an export.
BOOKKEEPING = Names(
    whole="startdate enddate status responsetype ipaddress progress durationinseconds finished recordeddate "
    "recipientlastname recipientfirstname recipientemail externalreference externaldatareference locationlatitude "
    "locationlongitude distributionchannel userlanguage qrecaptchascore collectorid starttime completiontime "
    "lastmodifiedtime submitdate lastpage startlanguage seed startdatestamp datestamp"
)

ATTRIBUTE_MARK = " (attribute)"
"""A heading that ends so is an attribute, whatever its cells hold."""
REDCAP_OWN = "redcap_"
REDCAP_STATUS = re.compile(r"[a-z0-9_]+_complete|Complete\?")
REDCAP_STATES = {"", "0", "1", "2", "Incomplete", "Unverified", "Complete"}
QUALTRICS_IMPORT = '{"ImportId"'
FOOTNOTE = re.compile(
    r"^[*#†(©]|^\W+$|: |=|^(notes?|notas?|source|fonte|exported|generated|end of)\b|(\S+ ){5}", re.IGNORECASE
)

_NO = "no n nao non nein false falso unchecked unselected absent ausente"
_YES = "yes y sim s si oui ja true verdadeiro verdadero checked selected present presente x ✓ ✔"
_SCALES = (  # From 0 up
    "- stronglydisagree disagree neutral agree stronglyagree",
    "- stronglydisagree disagree neitheragreenordisagree agree stronglyagree",
    "never rarely sometimes often always",
    "none mild moderate severe",
    "notatall severaldays morethanhalfthedays nearlyeveryday",
)
ANSWER_SCALES = [dict.fromkeys(_NO.split(), 0) | dict.fromkeys(_YES.split(), 1)]
ANSWER_SCALES += [{word: score for score, word in enumerate(scale.split())} for scale in _SCALES]
_NUMBERED_ANSWER = re.compile(r"(\d{1,2}) ?[-–=:.() ] ?[^\W\d][^;]*|[^\W\d][^;(]* \((\d{1,2})\)")


def answer_scores(answers: list[str]) -> dict[str, int] | None:
    """A score to offer for each of these words, if they are a known scale or carry their number (`3 - Often`)."""
    if len(answers) > 60:
        return None
    numbered = {word: int(match[1] or match[2]) for word in answers if (match := _NUMBERED_ANSWER.fullmatch(word))}
    if len(set(numbered.values())) < len(set(map(folded, numbered))):
        return None
    plain = {word: unaccented(folded(word)) for word in answers if word not in numbered}
    for scale in ANSWER_SCALES:
        if all(key in scale for key in plain.values()):
            return numbered | {word: scale[key] for word, key in plain.items()}
    return None
