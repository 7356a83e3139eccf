"""Results as self-contained pages, worded in the current language. Each page's module is loaded on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gcwhy.render.html.comparison import comparison_page
    from gcwhy.render.html.fleet import fleet_page
    from gcwhy.render.html.report import report_page
    from gcwhy.render.html.simulation import simulation_page
    from gcwhy.render.html.tuning import tuning_page

__all__ = ["comparison_page", "fleet_page", "report_page", "simulation_page", "tuning_page"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{name.removesuffix('_page')}"), name)
