"""Questions asked of the results: groups, families and change, matching, and items."""

from mfpy.inference.change import FamilyChange, family_change
from mfpy.inference.design import Design, study_design
from mfpy.inference.distinguishing import TellingItems, telling_items
from mfpy.inference.estimates import Estimate
from mfpy.inference.families import FamilyAgreement, family_agreement
from mfpy.inference.groups import GroupTest, compare_groups
from mfpy.inference.items import Frequencies, frequencies_by_group, item_frequencies
from mfpy.inference.matching import Matches, match
from mfpy.inference.outcomes import Outlook, expected_outcome
from mfpy.inference.pairs import PairTable, pair_table
from mfpy.inference.persons import Course, PersonalChange, personal_change
from mfpy.inference.salient import Salience, salience
from mfpy.inference.saturating import Saturation, saturation
from mfpy.inference.single import Portrait, portrait

__all__ = [
    "Course",
    "Design",
    "Estimate",
    "FamilyAgreement",
    "FamilyChange",
    "Frequencies",
    "GroupTest",
    "Matches",
    "Outlook",
    "PairTable",
    "PersonalChange",
    "Portrait",
    "Salience",
    "Saturation",
    "TellingItems",
    "compare_groups",
    "expected_outcome",
    "family_agreement",
    "family_change",
    "frequencies_by_group",
    "item_frequencies",
    "match",
    "pair_table",
    "personal_change",
    "portrait",
    "salience",
    "saturation",
    "study_design",
    "telling_items",
]
