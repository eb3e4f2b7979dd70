"""The requests of the load benchmark. No two are alike, so that no cache answers for the models."""

import time
from collections.abc import Callable
from random import Random
from typing import Any

import httpx

_SYLLABLES = "al be cor da fen gli lo mar ni pra ro sta ti vo xa zu".split()
_ILLNESSES = "gout asthma migraine angina eczema insomnia anaemia vertigo".split()
_PROFILES = ("general", "health", "legal")


class Mix:
    """Each request checks its own answer. `runs` gathers the ids of the runs that were made."""

    def __init__(self, client: httpx.Client) -> None:
        self.client = client
        self.runs: list[str] = []

    def plan(self, count: int, rng: Random) -> list[tuple[Callable[[Random], None], Random]]:
        shares = {self.simplify: 5, self.split: 4, self.check: 3, self.job: 1, self.upload: 1}
        shares |= {self.read: 6}
        kinds = [kind for kind, share in shares.items() for _ in range(share)]
        chosen = [kinds[at % len(kinds)] for at in range(count)]
        rng.shuffle(chosen)
        return [(kind, Random(rng.random())) for kind in chosen]

    def simplify(self, rng: Random) -> None:
        body = {"triples": _triples(rng), "profile": rng.choice(_PROFILES)}
        self._made(self._results("/v1/simplify", body), 1)

    def split(self, rng: Random) -> None:
        self._made(self._results("/v1/split", {"source": _sentence(rng)}), 1)

    def check(self, rng: Random) -> None:
        drug, dose = _name(rng), rng.randint(2, 900)
        text = f"The dose of {drug} is {dose * 10} mg."
        body = {"triples": [[drug, "dose", f"{dose} mg"]], "text": text}
        [verdict] = self._results("/v1/check", body)
        if verdict["faithful"]:
            raise ValueError("a wrong dose passed")

    def job(self, rng: Random) -> None:
        inputs = [
            {"triples": _triples(rng)},
            {"triples": _triples(rng)},
            {"source": _sentence(rng)},
        ]
        self._made(self._results("/v1/jobs", {"inputs": inputs, "profile": "health"}), 3)

    def upload(self, rng: Random) -> None:
        rows = [["subject", "predicate", "object"], *(t for _ in range(20) for t in _triples(rng))]
        name, table = f"upload {rng.random()}", "\n".join(map(",".join, rows))
        files = {"files": ("facts.csv", table)}
        self.client.post("/v1/graphs", data={"name": name}, files=files).raise_for_status()

    def read(self, rng: Random) -> None:
        run = rng.choice(self.runs)
        paths = [f"/v1/runs/{run}", f"/v1/runs/{run}/history", f"/v1/snapshots/{run}.0"]
        self._get(rng.choice([*paths, "/v1/runs?limit=20"]))

    def _results(self, path: str, body: dict[str, Any]) -> list[Any]:
        answer = self.client.post(path, json=body).raise_for_status()
        if answer.status_code == 200:
            return [answer.json()]
        job = f"/v1/jobs/{answer.json()['job']}"
        while self._get(job)["state"] in ("queued", "running"):
            time.sleep(1)
        return list(self._get(f"{job}/results")["items"])

    def _made(self, results: list[Any], wanted: int) -> None:
        runs = [each["run"] for each in results if each.get("text")]
        self.runs += runs
        if len(runs) != wanted:
            raise ValueError(f"{len(runs)} texts came of {wanted} inputs")

    def _get(self, path: str) -> Any:
        return self.client.get(path).raise_for_status().json()


def _name(rng: Random) -> str:
    return "".join(rng.choices(_SYLLABLES, k=4)).title()


def _triples(rng: Random) -> list[list[str]]:
    drug, (first, second, third) = _name(rng), rng.sample(_ILLNESSES, 3)
    triples = [
        [drug, "treats", first],
        [drug, "usual dose", f"{rng.randint(2, 900)} mg"],
        [drug, "treats", second],
        [drug, "side effect", third],
        [drug, "product code", f"P{rng.randint(1000, 9999)}"],
    ]
    return triples[: rng.randint(2, 5)]


def _sentence(rng: Random) -> str:
    return (
        f"{_name(rng)}, who signed the lease in {rng.randint(1990, 2024)}, must pay "
        f"{rng.randint(300, 3000)} euros a month, and {_name(rng)} must repair the roof."
    )
