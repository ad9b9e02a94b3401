"""A component's option that is a table, such as the model's aliases."""

import pytest

from tests.screens.driver import opened, saved
from tests.support import configure

pytestmark = pytest.mark.usefixtures("three")


async def test_an_alias_is_added_and_removed():
    configure('stack = ["me:x"]\n\n[lines."me:x"]\nleft = ["model"]\n')
    async with opened() as app:
        await app.press("e", "enter", "enter", *"aliases", "enter", *"gpt-5.1 = Big", "enter")
        assert saved()["components"]["model"] == {"aliases": {"gpt-5.1": "Big"}}
        await app.press("enter", "enter")
        assert "components" not in saved()
