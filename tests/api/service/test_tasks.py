"""What keeps two workers, or a crash, from storing a run twice or in part."""

import pytest

from graphstore import Store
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
