"""Looks into a cluster's workers. It is a program, since Ray changes the process that it is in.

For each line that it reads, it prints how many Simplifiers and Splitters the workers hold. At the
end it prints how they answer another release, and another database.
"""

import gc
import sys
from unittest.mock import patch

from api.cluster import library, pool
from api.cluster.requests import Greeting
from graphstore.database import Database


def engines(actor):
    # Our list of all objects must not keep them alive while the worker is forgetting.
    with actor._desk._in_use:
        return sum(type(each).__name__ in ("Simplifier", "Splitter") for each in gc.get_objects())


if __name__ == "__main__":
    address, database = sys.argv[1], Database("default")
    with library.connected(address) as ray:
        actors = list(map(ray.get_actor, ray.util.list_named_actors()))
        for _ in sys.stdin:
            print(sum(ray.get([each.__ray_call__.remote(engines) for each in actors])), flush=True)
        for changed in ("code_mark", "identity"):
            with patch.object(pool, changed, return_value="another"):
                workers = pool.Pool(ray, address, database, Greeting({}))
                while workers.in_hand:
                    workers.finished(1)
            print(workers.size, *workers.refusals)
