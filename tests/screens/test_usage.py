"""The Usage screen."""

from slotline.screens.usage import page
from slotline.usage.record import Entry, day_of
from tests.screens.driver import NOW, opened
from tests.support import write
from tests.usage.support import DAY, NOON, a_month_of_work, draw, frame, record


def spend(days_ago, usd, tokens=1000, key=("claude", "/work/api", "opus")):
    Entry(f"days/{day_of(NOW - days_ago * DAY)}", key).add(usd, tokens)


async def test_it_says_that_there_is_nothing_yet_and_follows_a_session(monkeypatch):
    monkeypatch.setattr(page, "POLL_S", 0.2)
    async with opened() as app:
        await app.press("5")
        assert "Nothing is recorded yet" in app.text
        for total in (1.5, 4):
            draw(frame("a", total, 60), NOW - NOON)
            await app.sees(f"The last 30 days · ${total:.2f}")


async def test_the_periods_and_the_units():
    for days_ago, usd in ((0, 1), (7, 20), (89, 300), (90, 4000)):
        spend(days_ago, usd)
    async with opened() as app:
        await app.press("5", "left")
        assert "The last 7 days · $1.00 · 1k tokens" in app.text
        await app.press("right", "right")
        assert "The last 90 days · $321.00" in app.text and "$300.00 │█" in app.text
        await app.press("t")
        assert "1k │█" in app.text and "3k tok" in app.text


async def test_with_no_cost_it_shows_tokens_and_names_stay_text():
    spend(0, None, 5000, ("codex", "/work/[red]x", "[/]\x1b[2J"))
    write(record() / f"days/{day_of(NOW - DAY)}.jsonl", "junk")
    async with opened() as app:
        await app.press("5")
        assert "5k │" in app.text and "[red]x" in app.text and "[/]\\x1b[2J" in app.text
        assert "No cost is reported by Codex CLI" in app.notice and "is damaged" in app.notice


async def test_a_long_list_scrolls_and_any_size_can_be_drawn():
    a_month_of_work(NOW)
    for number in range(20):
        spend(0, 0.5 - number / 100, key=("claude", f"/work/small-{number}", "opus"))
    async with opened() as app:
        await app.press("5", "end")
        assert "small-19" in app.text and "billing" in app.text and "storefront" not in app.text
        for size in ((12, 8), (40, 12)):
            await app.resize(size)
        assert "The last 30 days" in app.text
