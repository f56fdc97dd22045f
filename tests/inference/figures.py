"""Every figure of the questions, drawn for one table with a design."""

import mfpy
from mfpy import inference
from mfpy.draw import courses, grids, intervals, panels
from mfpy.draw.groups import Groups


def draw_all(table, arm="Arm"):
    overall, units, arms = mfpy.metric_frequency(table).overall, table.attributes.units(), table.attributes[arm]
    design = inference.study_design(table.cases, table.attributes, arm=arm)
    change, own = inference.family_change(overall, design), inference.personal_change(table, overall, design)
    family = inference.portrait(table, overall, design, design.family.levels[0])
    clusters = mfpy.linkage(overall)
    return {
        "groups": intervals.group_similarities(inference.compare_groups(overall, arms, units, permutations=99)),
        "telling": intervals.telling_chart(inference.telling_items(table, arms, units, permutations=99)),
        "families": intervals.family_chart(inference.family_agreement(overall, design, permutations=99)),
        "frequencies": intervals.frequency_chart(inference.item_frequencies(table, units)),
        "frequencies by group": intervals.frequency_chart(inference.frequencies_by_group(table, arms, units), 8),
        "arms": courses.arm_trajectories(change),
        "roles": courses.role_trajectories(change, arms.levels[0]),
        "first list": courses.first_list_chart(own),
        "first lists": courses.first_list_chart(own, own.courses[:3]),
        "saturation": courses.saturation_curve(inference.saturation(table, units)),
        "person": grids.person_change(own.courses[0]),
        "problems": grids.problem_grid(family),
        "trees": panels.small_trees(family.trees),
        "heat map": grids.item_heat_map(table, clusters.order, Groups.of_clusters(clusters.cut(3)), 20),
    }
