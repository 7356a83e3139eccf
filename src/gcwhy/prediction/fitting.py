"""From what the user gave to a fitted model: which run, which stretch of it, and which kind of model."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

from gcwhy.analysis.columns import per_run
from gcwhy.analysis.episodes import episodes
from gcwhy.findings.plan.known import release_of
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.validation import validated
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction import settings
from gcwhy.prediction.model import Model, ZgcModel
from gcwhy.prediction.refusals import MEASURE
from gcwhy.prediction.replay import REPLAYS
from gcwhy.prediction.results import Refusal
lazy from gcwhy.reading import read

Source = str | PathLike[str] | Run | Sequence[Run]
FlagText = str | Iterable[str]
_ENOUGH_PAUSES = 50
_KEPT_FITS = 4
_MOST_STRETCHES, _FEWEST_PAUSES = 2, 20


def chosen_run(source: Source, notes: list[Message]) -> Run:
    """Of several runs the last, which has today's flags, unless it is a stub beside the others."""
    if isinstance(source, str | PathLike):
        source = read(source)
    runs = [source] if isinstance(source, Run) else list(source)
    enough = min(_ENOUGH_PAUSES, max(run.pauses.height for run in runs))
    index = max(index for index, run in enumerate(runs) if run.pauses.height >= enough)
    if len(runs) > 1:
        notes.append(Message("whatif.which_run", number=index + 1, count=len(runs)))
    return runs[index]


@per_run
def fits_of(run: Run) -> dict[tuple[str, ...], Model | ZgcModel]:
    """By the flags that the user said it had. A slider asks many questions of one fit."""
    return {}


def model_for(run: Run, was: Flags) -> Model | ZgcModel:
    """Raises Refusal where neither the run nor a steady stretch of it can be modelled."""
    fits, key = fits_of(run), tuple(was.spelled())
    if (model := fits.get(key)) is None:
        if len(fits) >= _KEPT_FITS:
            fits.clear()
        model = fits[key] = _fit(run, was)
    return model


def _fit(run: Run, was: Flags) -> Model | ZgcModel:
    generational_zgc = run.traits.stalls and run.setup.generational
    if not run.format.hotspot or not (run.collector in (*REPLAYS, None) or generational_zgc):
        raise Refusal(Message("whatif.collector", collector=run.traits.title or run.format.title), MEASURE)
    validated(settings.modelled(was, run.collector), release_of(run))
    return ZgcModel(run, was) if generational_zgc else _best_stretch(run, was)


def _best_stretch(run: Run, was: Flags) -> Model:
    """The whole run where the model describes it, since its figures are then those that `analyze` shows."""
    models, refusal = [], None
    for stretch in _stretches(run):
        try:
            model = Model(stretch, was, whole=run)
        except Refusal as another:
            refusal = refusal or another
            continue
        if stretch is not run and stretch.start is not None and stretch.end is not None:
            model.window = stretch.start, stretch.end
            model.notes.insert(0, Message("whatif.stretch", start=stretch.start, end=stretch.end))
        models.append(model)
        if model.misfit <= 1:
            return model
    if not models:
        raise refusal or AssertionError
    return models[0]


def _stretches(run: Run) -> Iterator[Run]:
    """The run, and then its steady episodes with the most collections."""
    yield run
    steady = (run.between(each.start_s, each.end_s) for each in episodes(run) if each.kind in ("steady", "load-step"))
    usable = [each for each in steady if each and _FEWEST_PAUSES <= each.pauses.height < run.pauses.height]
    yield from sorted(usable, key=lambda each: -each.pauses.height)[:_MOST_STRETCHES]
