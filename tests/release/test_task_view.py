"""Policies that were written for 7749c5f read the current task. The digests are those that it gave."""

import pytest

import simkit
from simkit import kit
from simkit.games import raiders


def by_the_raiders_task(state, rules, moves, me):
    task = raiders.current_task(state)
    key = task.step + 3 * task.seat + 5 * task.item + 7 * task.amount + 11 * task.times
    return moves[(key + kit.below(me.stream, len(moves))) % len(moves)]


def by_the_survival_task(state, rules, moves, me):
    task = state.tasks[len(state.tasks) - 1]
    key = task.step + 3 * task.seat + 5 * task.item + 7 * task.amount + 11 * task.verb
    return moves[(key + kit.below(me.stream, len(moves))) % len(moves)]


EVERY_DEED = {
    "townsfolk.Scout.action": "steal 3 silver; steal 2 plunder; swap hands with a rival",
    "townsfolk.Scout.ability": "on death a rival loses 2 crew; 2 reroll in each raid",
}


@pytest.mark.parametrize(
    ("game", "choose", "rival", "settings", "digest"),
    [
        ("raiders", by_the_raiders_task, "one-turn", EVERY_DEED, "20baa62671f5f4f8"),
        ("survival", by_the_survival_task, "default", {"cards_between_events": True}, "cfc6e2fd46c64783"),
    ],
)
def test_a_policy_reads_the_same_task_as_it_did(game, choose, rival, settings, digest):
    """The rival and the settings are those that play as the defaults of that release did."""
    policy = kit.Policy("reader", "Shifts a random move by what the task says.", choose)
    result = simkit.run(game, policy=[policy, rival], set=settings, games=1000)
    assert result.to_dict()["digest"] == digest
