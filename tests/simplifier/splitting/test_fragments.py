import pytest

from simplifier.splitting.fragments import fragment_faults

SOURCE = 'The flat (number 4), called "Rose", has a yard and is let while Ann is abroad.'


@pytest.mark.parametrize(
    "piece",
    [
        "Has a yard.",
        "However, is let.",
        "While Ann is abroad.",
        'The flat is called "Rose.',
        "The flat (number 4 has a yard.",
        "The flat is called '' Rose.",
        "The flat called ‘Rose is Ann's.",
        "Yard.",
        "The flat is let.",
    ],
)
def test_a_broken_or_repeated_part_is_refused(piece):
    assert list(fragment_faults(SOURCE, ["The flat is let.", piece]))


@pytest.mark.parametrize(
    ("source", "piece"),
    [
        (SOURCE, 'The flat (number 4) is called "Rose".'),
        (SOURCE, "While Ann is abroad, the flat is let."),
        ("Is allergic to nuts and carries a pen.", "Is allergic to nuts."),
        ("a) The tenant pays the rent and cleans the stairs.", "a) The tenant pays the rent."),
        ('The pipe is 2" wide and leaks at the joint.', 'The pipe is 2" wide.'),
    ],
)
def test_a_whole_part_or_the_sources_own_fault_passes(source, piece):
    assert list(fragment_faults(source, [piece])) == []
