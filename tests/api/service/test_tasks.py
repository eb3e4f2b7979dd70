"""What keeps two workers, or a crash, from storing a run twice or in part."""

import pytest

from graphstore import Store, graphs
from graphstore.service import jobs, tasks
from graphstore.service.jobs import NewTask, Outcome
from graphstore.service.tasks import Advance, OvertakenError
from tests.helpers import begin


@pytest.fixture
def own(database, workspace):
    return database.of(workspace)


@pytest.fixture
def job(own):
    """Of a server that does not exist, so that no worker takes it."""
    wanted = [NewTask("{}", "no graph", size, 1) for size in (30, 30, 30)]
    made = jobs.submit(own, wanted, None, 9, options="{}", key="k", server="none", short=False).job
    yield made
    jobs.cancel(own, made)


def finish(turn, topic, then=lambda: None):
    def record(within):
        begin(Store(within), topic)
        then()

    turn.finish([Advance(task, [Outcome("run")], True) for task in turn.tasks], record)


def test_of_two_workers_only_the_first_stores(own, job):
    [topic] = Store(own).load([("a", "likes", "b")])
    first, second = (tasks.take(own, job, server, 64) for server in ("one", "two"))
    assert [task.position for task in second.tasks] == [0, 1]
    finish(first, topic)
    with pytest.raises(OvertakenError):
        finish(second, topic)
    assert len(Store(own).runs()) == 1 and jobs.find(own, job).done == 2


def test_a_turn_that_fails_half_way_stores_nothing(own, job):
    [topic] = Store(own).load([("a", "likes", "b")])
    turn = tasks.take(own, job, "one", 64)
    with pytest.raises(ZeroDivisionError):
        finish(turn, topic, lambda: 1 / 0)
    assert Store(own).runs() == [] and turn.stands()


def test_after_a_crash_each_suspect_comes_alone(own, job):
    turn = tasks.take(own, job, "one", 99)
    tasks.give_back(own, job, [task.key for task in turn.tasks], crashed=True)
    [task] = tasks.take(own, job, "one", 99).tasks
    assert (task.position, task.crashes) == (0, 1)


def test_a_server_leaves_the_jobs_of_another_until_they_are_neglected(own, job, query):
    assert job in tasks.heads(own, "none", []).values()
    assert job not in tasks.heads(own, "none", [job]).values()
    assert job not in tasks.heads(own, "another", []).values()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tasks, "_NEGLECT_MILLISECONDS", -1_000)
        assert job in tasks.heads(own, "another", []).values()


def test_a_turn_leaves_out_the_tasks_in_hand(own, job):
    first = [task.key for task in tasks.take(own, job, "one", 64).tasks]
    [last] = tasks.take(own, job, "one", 64, first).tasks
    assert last.position == 2 and tasks.take(own, job, "one", 64, [*first, last.key]) is None


def test_an_input_of_several_tasks_is_listed_and_erased_as_one(own):
    key = graphs.graph_key(own, "g")
    wanted = [NewTask("{}", key, 64, 5, first) for first in (0, 5, 10)] + [NewTask("{}", "", 64, 1)]
    job = jobs.submit(own, wanted, None, 9, options="{}", key="k", server="none", short=False).job
    for positions in ([0, 1, 2], [0, 2]):
        turn = tasks.take(own, job, "one", 64, [f"{job}/{at}" for at in positions])
        turn.finish([Advance(turn.tasks[0], [Outcome("run")], True)], lambda _: None)
    assert [each.input for each in jobs.outcomes(own, job, 9)] == [0, 1]
    graphs.erase(own, "g")
    ended, _, errors = jobs.with_results(own, job)
    assert (ended.state, ended.done, ended.total) == ("done", 3, 3)
    assert errors == [(0, graphs.ERASED)] * 2
