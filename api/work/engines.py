"""The worker's Simplifiers, Splitters and Checker. They share one copy of each model."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from cachetools import LRUCache

from api.generator.choice import chosen_narrator
from api.work.forgetting import forget_all
from api.work.orders import Options
from simplifier import Checker, Simplifier, Splitter
from simplifier.errors import InputError
from simplifier.records import Settings

T = TypeVar("T")

# Each remembers its models' answers, so their number bounds the worker's memory.
_KEPT = 8


class Engines:
    """`profiles` gives each name that a request may use its built-in name or its file."""

    def __init__(self, profiles: Mapping[str, str]) -> None:
        self._profiles = profiles
        self._narrator = chosen_narrator()
        self._made: LRUCache[Hashable, Any] = LRUCache(_KEPT)

    def profile(self, name: str | None) -> str:
        if (name or "general") not in self._profiles:
            raise InputError(f"The server no longer offers the profile {name}.")
        return self._profiles[name or "general"]

    def simplifier(self, options: Options) -> Simplifier:
        return self._kept(
            replace(options, profile=options.profile or "general", plain_words=False),
            lambda: Simplifier(
                self.profile(options.profile),
                search=options.search,
                seed=options.seed,
                keep_all=options.keep_all,
                protect=options.protect,
                max_words=options.max_words,
                narrator=self._narrator,
            ),
        )

    def simplifier_like(self, settings: Settings) -> Simplifier:
        return self._kept(settings, lambda: Simplifier.like(settings, narrator=self._narrator))

    def splitter(self, options: Options) -> Splitter:
        profile, plain = self.profile(options.profile), options.plain_words
        return self._kept((profile, plain), lambda: Splitter(profile, plain_words=plain))

    def checker(self) -> Checker:
        return self._kept(Checker, Checker)

    def forget(self) -> None:
        """Keeps the models, and nothing that they were shown."""
        self._made.clear()
        forget_all()

    def change_narrator(self) -> None:
        self._narrator = chosen_narrator()
        self._made.clear()

    def _kept(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made
