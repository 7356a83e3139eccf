"""`whatif`: the work in one log under other flags."""

from collections.abc import Iterable
from dataclasses import replace

from gcwhy.errors import UsageError
from gcwhy.findings.plan.known import release_of
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.hotspot.validation import validated
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction import settings
from gcwhy.prediction.cause import obstacle_of
from gcwhy.prediction.changes import changed, check_modelled
from gcwhy.prediction.figures import figures_of
from gcwhy.prediction.fitting import FlagText, Source, chosen_run, model_for
from gcwhy.prediction.refusals import TooSmall
from gcwhy.prediction.results import Refusal, WhatIf


def whatif(source: Source, flags: FlagText, *, was: FlagText = "", remove: Iterable[str] = ()) -> WhatIf:
    """Predicts the same work under `flags`.

    `source` is a path or what `read` gave. `was` is the flags it ran with, and `remove` the beginnings of any to drop.
    """
    notes: list[Message] = []
    run = chosen_run(source, notes)
    new, given, remove = Flags.parse(flags), Flags.parse(was), tuple(remove)
    if not new.values and not remove:
        raise UsageError(Message("whatif.no_flags"))
    _vet(new, given, run)
    result = WhatIf(run.collector, run.jdk, figures_of(run), tuple(new.spelled()), remove)
    heap = new.number("MaxHeapSize") or None
    try:
        model = model_for(run, given)
        notes += model.notes
        result = replace(result, **model.description, collectors=model.collectors)
        proposed = changed(model, new, remove)
        check_modelled(model, new, proposed.flags)
        notes += proposed.notes
        result, heap = replace(result, remove=proposed.remove), heap_extent(proposed.flags).maximum
        predicted = model.predict(proposed.flags)
        notes += model.caveats(proposed.flags)
        result = replace(result, predicted=predicted, out_of_memory=predicted.out_of_memory)
    except Refusal as refusal:
        risk = refusal.risk if isinstance(refusal, TooSmall) else None
        result = replace(result, refused=refusal.reason, advice=refusal.advice, out_of_memory=risk)
    if obstacle := obstacle_of(run, heap):
        result = replace(result, cause=obstacle.text, advice=(*obstacle.advice[:1], *result.advice))
        if result.predicted:
            predicted = obstacle.applied(result.predicted)
            result = replace(result, predicted=predicted, out_of_memory=predicted.out_of_memory)
    return replace(result, notes=tuple(notes))


def _vet(new: Flags, given: Flags, run: Run) -> None:
    """A flag that the run already had needs no vetting, and without a release only the modelled ones can be vetted."""
    if run.format.hotspot:
        values = {name: value for name, value in new.values.items() if given.values.get(name) != value}
        fresh = Flags(values, tuple(option for option in new.options if option not in given.options))
        validated(fresh if run.jdk else settings.modelled(fresh, run.collector), release_of(run))
