"""One class for each penalty. Its key is the `method` of the API and of links, so it never changes."""

from explorer.model.penalties.elastic import ElasticNet
from explorer.model.penalties.lasso import Lasso
from explorer.model.penalties.penalty import Penalty
from explorer.model.penalties.ridge import Ridge

PENALTIES: dict[str, type[Penalty]] = {"ridge": Ridge, "lasso": Lasso, "elastic": ElasticNet}
PARAMETERS = {parameter.name: parameter for penalty in PENALTIES.values() for parameter in penalty.parameters}
CLASSIC = ("ridge", "lasso")  # the two that the lessons teach, and that any other is compared with

__all__ = ["CLASSIC", "PARAMETERS", "PENALTIES", "ElasticNet", "Lasso", "Penalty", "Ridge"]
