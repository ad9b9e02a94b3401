"""A component's option that is a table, such as the model's aliases."""

import pytest

from tests.screens.driver import opened, saved
from tests.support import configure

pytestmark = pytest.mark.usefixtures("three")


async def test_an_alias_is_added_and_removed():
    configure('stack = ["me:x"]\n\n[lines."me:x"]\nleft = ["model"]\n')
    async with opened() as app:
        await app.press("e", "enter", *"aliases", "enter", *"gpt-5.1 = Big", "enter")
        assert saved()["lines"]["me:x"]["left"] == [{"use": "model", "aliases": {"gpt-5.1": "Big"}}]
        await app.press("enter", "enter")
        assert saved()["lines"]["me:x"]["left"] == ["model"]
