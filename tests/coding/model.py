"""Tests of the sentence model are skipped if it could not be fetched, except in CI."""

import os
from functools import cache

import pytest

from mfpy import InputError, coding


def lack(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@cache
def _load():
    try:
        return coding.sentence_model()
    except (ImportError, InputError) as error:
        return error


def library_model():
    if isinstance(model := _load(), Exception):
        lack(f"The language model could not be fetched: {model}")
    return model
