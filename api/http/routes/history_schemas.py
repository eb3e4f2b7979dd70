"""What the routes for history and review answer, with examples for the OpenAPI document."""

from typing import Any, Literal

from pydantic import BaseModel, Field

RUN, SNAPSHOT, FACT = "407d045b4885", "407d045b4885.3", "23cc0835cc742f4d"
_TEXT = "Warfarin prevents stroke."
_TIME = "2026-03-01T09:30:00.250Z"


class Scores(BaseModel):
    """Each is between 0 and 1, and higher is better."""

    fluency: float = Field(examples=[0.25])
    salience: float = Field(examples=[0.95])
    simplicity: float = Field(examples=[0.55])
    entity: float = Field(examples=[1.0])
    total: float = Field(examples=[0.131])


class Fact(BaseModel):
    id: str = Field(examples=[FACT])
    subject: str = Field(examples=["Warfarin"])
    predicate: str = Field(examples=["prevents"])
    object: str = Field(examples=["stroke"])
    negated: bool
    modality: str | None = Field(examples=[None, "must"])
    qualifiers: dict[str, str] = Field(examples=[{}])
    place: str | None = Field(description="Its source row.", examples=["warfarin.csv line 3"])
    explanations: dict[str, str] = Field({}, description="Plain words for its hard terms.")


class OmittedFact(Fact):
    reason: str = Field(examples=["an identifier"])


class _Ends(BaseModel):
    subject_id: str = Field(examples=["Warfarin"])
    object_id: str = Field(examples=["stroke"])


class LeftOutFact(_Ends, OmittedFact):
    pass


class StatedFact(_Ends, Fact):
    protected: str | None = Field(description="Why it cannot be deleted.", examples=["a dose"])
    pinned: bool


class HeldFact(StatedFact):
    sources: list[str] = Field(description="The source facts that it is, or was made from.")


class DerivedFact(Fact):
    operation: str = Field(examples=["list"])


class Sentence(BaseModel):
    text: str = Field(examples=[_TEXT])
    origin: str = Field(description="model, template or source.", examples=["model"])


class FactSentence(Sentence):
    facts: list[Fact]


class HeldSentence(Sentence):
    facts: list[StatedFact]


class SplitSentence(Sentence):
    source_sentence: int = Field(description="The sentence of the source, from 1.", examples=[1])
    reason: str | None = Field(None, description="Why it stays whole.")


class RunSummary(BaseModel):
    """`finished`, `text` and `scores` are null for a run that is going on or was stopped."""

    run: str = Field(examples=[RUN])
    kind: Literal["simplify", "split"]
    graph: str = Field(examples=["formulary"])
    version: int = Field(examples=[1])
    about: str | None = Field(examples=["Warfarin"])
    profile: str = Field(examples=["health"])
    search: str = Field(examples=["zero-last"])
    seed: int = Field(examples=[0])
    started: str = Field(examples=[_TIME])
    finished: str | None = Field(examples=[_TIME])
    text: str | None = Field(examples=[_TEXT])
    scores: Scores | None


class _Run(BaseModel):
    id: Any = Field(None, description="The input's own id, if it had one.")
    run: str = Field(examples=[RUN])
    snapshot: str = Field(description="The one that the run chose.", examples=[SNAPSHOT])
    text: str = Field(examples=[_TEXT])
    scores: Scores
    grade: float = Field(description="The Flesch-Kincaid school grade.", examples=[8.1])
    original_grade: float = Field(examples=[8.6])
    notes: list[str]


class SimplifyRun(_Run):
    original_text: str = Field(examples=[_TEXT])
    sentences: list[FactSentence]
    omitted: list[OmittedFact]


class SplitRun(_Run):
    source: str = Field(examples=["Warfarin, which is a tablet, prevents stroke."])
    sentences: list[SplitSentence]


class Step(BaseModel):
    """A rejected step has no snapshot, and no text unless it was narrated."""

    run: str = Field(examples=[RUN])
    step: int = Field(examples=[3])
    operation: str = Field(examples=["merge"])
    accepted: bool
    snapshot: str | None = Field(examples=[SNAPSHOT])
    parent: str | None = Field(examples=[f"{RUN}.2"])
    text: str | None = Field(examples=[_TEXT])
    scores: Scores | None
    reason: str = Field(examples=["the score is above zero"])
    summary: str = Field(examples=["joined objects into lists"])
    key: str | None = Field(description="The reviewer's key, if one made the step.")
    time: str | None = Field(description="When the reviewer made it.")


class Side(BaseModel):
    snapshot: str = Field(examples=[SNAPSHOT])
    text: str = Field(examples=[_TEXT])
    scores: Scores


class Difference(BaseModel):
    """Facts, or for split runs sentences. `before` is null for step 0, which has no parent."""

    before: Side | None
    after: Side
    removed: list[Fact | SplitSentence]
    added: list[Fact | SplitSentence]


class FactTrace(FactSentence):
    number: int = Field(examples=[1])
    derived: list[DerivedFact] = Field(description="What the source facts became on the way.")


class AmrNode(BaseModel):
    id: str = Field(examples=["p"])
    label: str = Field(examples=["prevent-01"])
    lit: bool = Field(description="Whether this sentence was made from it.")


class AmrEdge(BaseModel):
    source: str = Field(alias="from", examples=["p"])
    to: str = Field(examples=["w"])
    role: str = Field(examples=[":ARG0"])
    lit: bool


class Amr(BaseModel):
    top: str = Field(examples=["p"])
    nodes: list[AmrNode]
    edges: list[AmrEdge]


class SplitTrace(SplitSentence):
    number: int = Field(examples=[1])
    source: str = Field(examples=["Warfarin, which is a tablet, prevents stroke."])
    via: list[str] = Field(description="The sentence before the glossary changed it.")
    penman: str | None = Field(examples=["(p / prevent-01 :ARG0 (w / warfarin))"])
    amr: Amr | None = Field(description="The whole graph of the source sentence, if it has one.")
