import pytest

from slotline.text.suggest import meant, unknown

NAMES = ["git", "git/branch", "label", "me:hud", "priority", "you:hud"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("lable", 'did you mean "label"?'),
        ("gti", 'did you mean "git"?'),
        ("PRIORITI", 'did you mean "priority"?'),
        ("branch", 'did you mean "git/branch"?'),
        ("hud", 'did you mean "me:hud" or "you:hud"?'),
    ],
)
def test_a_near_name_is_offered(typed, said):
    assert unknown("key", typed, NAMES) == f'unknown key "{typed}"; {said}'


@pytest.mark.parametrize("typed", ["color", "when", "rose-pine", "", 3])
def test_with_no_near_name_the_valid_ones_are_listed(typed):
    assert unknown("key", typed, NAMES).endswith(f"; choose from {', '.join(NAMES)}.")


def test_too_long_a_list_is_left_to_its_command():
    assert unknown("component", "when", NAMES).endswith("`slotline components` lists them.")


def test_letter_case_counts_only_between_two_names_that_differ_in_it():
    assert meant("NORD", ["nord", "mono"]) == "nord"
    assert [meant(one, ["Mine", "mine"]) for one in ("Mine", "mine", "MINE")] == [
        "Mine",
        "mine",
        None,
    ]
