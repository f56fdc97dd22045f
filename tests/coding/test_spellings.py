import pytest

from mfpy.coding import suggest_merges

OPPOSITES = """
    Hypotension/Hypertension hypotension/hyprtension hypomania/hypermania unemployment/employment typical/atypical
    sexual/asexual ability/inability comfort/discomfort compliant/non-compliant responsive/nonresponsive legal/illegal
    increased_appetite/decreased_appetite weight_increase/weight_decrease overweight/underweight inhaling/exhaling
    microsomia/macrosomia abduction/adduction afferent/efferent emigration/immigration interpersonal/intrapersonal
    hopeful/hopeless can_sleep/can't_sleep could_sleep/couldn't_sleep now_sleeping/not_sleeping appetite/no_appetite
    enabled/unabled employer/employee prescribed/proscribed male_partner/female_partner ever_happy/never_happy
    hipotensão/hipertensão emprego/desemprego normal/anormal ipotensione/ipertensione heureux/malheureux
    Gewichtszunahme/Gewichtsabnahme glücklich/unglücklich immer_müde/nimmer_müde gewichtstoename/gewichtsafname
    гипотония/гипертония счастье/несчастье υπόταση/υπέρταση spokojený/nespokojený mutlu/mutsuz geliyor/gelmiyor
    最近は体重増加です/最近は体重減少です 患有高血压病/患有低血压病 고혈압/저혈압 संतोष/असंतोष
"""
DIFFERENT = """
    cat/rat mouse/house Hepatitis_B/Hepatitis_C 1.5/15 -5/5 father/mother type_II/type_III Rh+/Rh- Rh-/Rh C/C++
    filho/filha hermanos/hermanas avó/avô mood_:)/mood_:( age_>5/age_<5 ?/! かぎ/かき
"""
SLIPS = """
    Solidao/Solidão girafe/giraffe anxeity/anxiety cats/cat cant_sleep/can't_sleep light-headed/lightheaded
    heart_palpatations/heart_palpitations hypertenson/hypertension бесонница/бессонница
"""


def pairs(text):
    return [tuple(pair.replace("_", " ").split("/")) for pair in text.split()]


@pytest.mark.parametrize("pair", pairs(OPPOSITES + DIFFERENT), ids=" or ".join)
def test_opposites_and_other_items_are_not_suggested(pair):
    assert suggest_merges(pair) == suggest_merges(pair[::-1]) == []


def test_slips_go_to_the_commoner_spelling():
    items = [item for pair in pairs(SLIPS) for item in pair]
    assert suggest_merges(items, [1, 2] * (len(items) // 2)) == pairs(SLIPS)
    assert suggest_merges(["cat", "cats"], {"cats": 1}) == [("cat", "cats")]
    assert suggest_merges(["cat", "cats"]) == [("cats", "cat")]


def test_many_numbered_items():
    assert suggest_merges([f"Question {number}" for number in range(20_000)]) == []
