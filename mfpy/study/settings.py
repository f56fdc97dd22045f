"""Every choice that shapes a study, as one frozen value."""

import json
from collections.abc import Iterable
from dataclasses import Field, dataclass, fields, replace
from typing import Annotated, Any, get_args, get_type_hints

from mfpy.coding import Codebook
from mfpy.core.errors import InputError
from mfpy.core.options import Options, list_options
from mfpy.read import Preparation, ReadOptions
from mfpy.study.migration import FORMAT, VERSION, migrate
from mfpy.study.options import Asking, Drawing, Fitting, Grouping, Matching, Measuring, Remembered, Sharing
from mfpy.version import SOFTWARE


@dataclass(frozen=True, init=False, repr=False)
class Settings:
    """The choices of a study. They are given and read as flat keywords, and any that is left out has its default.

    Settings never change: `changed` gives new ones. They are held in small groups, so that a result can depend on one
    group and outlast changes to the others. A group can be given whole, as in `Settings(codebook=book)`.

    Parameters
    ----------
    **options
        Any of those below. A list of pairs can also be given as a dictionary.

    Raises
    ------
    InputError
        If there is no such setting, or it cannot take the value.

    Examples
    --------
    >>> settings = mfpy.Settings(n=20, scale_max=7)
    >>> settings.changed(clusters=3)
    Settings(n=20, scale_max=7, clusters=3)
    >>> mfpy.Settings.from_json(settings.to_json()) == settings
    True
    """

    reading: Annotated[ReadOptions, "Reading the file"]
    codebook: Annotated[Codebook, "Coding"]
    preparation: Annotated[Preparation, "Preparing the data"]
    measuring: Annotated[Measuring, "The measure"]
    fitting: Annotated[Fitting, "The tree and the map"]
    grouping: Annotated[Grouping, "Clusters"]
    asking: Annotated[Asking, "Groups, families and change"]
    matching: Annotated[Matching, "Matching and items"]
    drawing: Annotated[Drawing, "Figures"]
    sharing: Annotated[Sharing, "What files may hold"]
    remembered: Annotated[Remembered, "Preparing the data"]

    def __init__(self, **options: Any) -> None:
        self._fill(_DEFAULTS, options)

    def changed(self, /, **changes: Any) -> "Settings":
        """These settings with some replaced, as by a question's `Choice.options`."""
        other = Settings()
        other._fill(vars(self), changes)
        return other

    def _fill(self, groups: dict[str, Any], changes: dict[str, Any]) -> None:
        if isinstance(tops := changes.get("scale_max"), Iterable) and not isinstance(tops, str):
            changes = changes | {"scale_max": None, "item_tops": tops}  # as `metric_frequency` takes them
        whole = {name: group for name, group in changes.items() if type(group) is type(groups.get(name, self))}
        groups, changes = groups | whole, {name: value for name, value in changes.items() if name not in whole}
        by_group: dict[str, dict[str, Any]] = {}
        for name, value in changes.items():
            if name not in OPTIONS:
                raise InputError(f'There is no setting "{name}". Check its spelling.')
            by_group.setdefault(_GROUP_OF[name], {})[name] = value
        vars(self).update(groups | {group: replace(groups[group], **own) for group, own in by_group.items()})

    def __getattr__(self, name: str) -> Any:
        if name not in OPTIONS:
            raise AttributeError(name)
        return getattr(getattr(self, _GROUP_OF[name]), name)

    def __repr__(self) -> str:
        return f"Settings({', '.join(f'{name}={value!r}' for name, value in self.given().items())})"

    def given(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        return {name: value for name, option in OPTIONS.items() if (value := getattr(self, name)) != option.default}

    def to_json(self) -> str:
        """The settings file. It lists defaults too, so that it means the same should a default ever change."""
        options = {name: getattr(self, name) for name in OPTIONS}
        saved = {"format": FORMAT, "version": VERSION, "software": SOFTWARE, "settings": options}
        return json.dumps(saved, indent=1, ensure_ascii=False)

    @classmethod
    def from_json(cls, content: bytes | str) -> "Settings":
        """Read a settings file of this release or an earlier one."""
        try:
            saved = json.loads(content)
        except (ValueError, RecursionError):
            saved = None
        if not isinstance(saved, dict) or saved.get("format") != FORMAT or not isinstance(saved.get("settings"), dict):
            raise InputError("This is not a settings file. Choose the settings.json that the MF Calculator saved.")
        return cls().changed(**migrate(saved["settings"], saved.get("version")))


_GROUPS: dict[str, tuple[type[Options], str]] = {
    name: get_args(hint) for name, hint in get_type_hints(Settings, include_extras=True).items()
}
_DEFAULTS: dict[str, Any] = {name: group() for name, (group, _) in _GROUPS.items()}
_GROUP_OF = {option.name: name for name, group in _DEFAULTS.items() for option in fields(group)}
OPTIONS: dict[str, Field[Any]] = {option.name: option for group in _DEFAULTS.values() for option in fields(group)}
"""Every option of every group, by its flat name."""
TOPICS = {name: _GROUPS[group][1] for name, group in _GROUP_OF.items()}
"""The heading under which each option is listed."""

list_options(*(group for group, _ in _GROUPS.values()))(Settings)
