"""Carries profiles, glossaries and paraphrases to workers, whose machines may not have them."""

import json
import os
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from simplifier.errors import InputError
from simplifier.profiles.profile import BUILT_IN, load_profile


class Parcel:
    """Each file's name begins with a hash of its content, so a changed file is another one."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add_file(self, path: Path) -> str:
        try:
            return self._add(path.name, path.read_bytes())
        except OSError as error:
            raise InputError(f"Cannot read {path}: {type(error).__name__}.") from error

    def add_profile(self, name: str) -> str:
        """A profile goes as one file, with all that it extends."""
        if name.lower() in BUILT_IN:
            return name
        profile = load_profile(name)
        settings = profile.model_dump(mode="json", exclude={"name"})
        settings["glossary_files"] = [f"../{self.add_file(p)}" for p in profile.glossary_files]
        lines = (f"{key} = {_toml(value)}\n" for key, value in settings.items())
        return self._add(f"{profile.name}.toml", "".join(lines).encode())

    def _add(self, name: str, content: bytes) -> str:
        place = f"{sha256(content).hexdigest()[:20]}/{name}"
        self.files[place] = content
        return place


def unpack(files: Mapping[str, bytes], folder: Path) -> None:
    """A node's workers share the folder, so each file appears whole."""
    for name, content in files.items():
        if not (path := folder / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            (draft := path.parent / f".{os.getpid()}").write_bytes(content)
            draft.replace(path)


def found(name: str, folder: Path) -> str:
    return name if name.lower() in BUILT_IN else str(folder / name)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    # JSON's strings, numbers and lists are TOML's too, but for this one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
