"""A glmnet script that reproduces a fit from the downloaded table. It is pure ASCII, to run in any locale."""

from collections.abc import Sequence

from explorer.export.loading import Loading
from explorer.export.source import ESCAPED, MOST_NAMES, caution, heading, lines, listing, parameters, quoted, script
from explorer.export.target import Target, target_of
from explorer.export.verdict import Verdict, glmnet_verdict
from explorer.model import Model
from explorer.notation import runs
from explorer.tables.design import Design
from explorer.tables.table import Table

_ENCODE = """\
# One 0/1 column for two levels of text, and otherwise one for each level.
encode <- function(name) {
  values <- table[[name]]
  if (!name %in% text) {
    return(matrix(as.numeric(values), dimnames = list(NULL, name)))
  }
  levels <- sort(unique(values), method = "radix")  # alike in every locale
  if (length(levels) == 2) levels <- levels[2]
  indicators <- outer(values, levels, "==") + 0
  colnames(indicators) <- paste0(name, ": ", levels)
  indicators
}"""

_PRECISE = """\
# By default glmnet stops short of the minimum. Version 5 moved the settings.
precise_glmnet <- function(...) {{
  if (packageVersion("glmnet") < "5.0") glmnet(..., {settings})
  else glmnet(..., control = list({settings}))
}}"""


def r_script(design: Design, model: Model, lam: float, unique: bool) -> str:
    """The same fit in R, with glmnet 4 or 5.

    Parameters
    ----------
    design : Design
        The table and its chosen columns. The script reads the table's download, "table.csv".
    model : Model
    lam : float
    unique : bool
        The fit's `unique`. The script's heading says so if it is not, or if the library may not reach the fit.

    Returns
    -------
    Source text that prints the intercept and the slopes in the original units.

    Examples
    --------
    >>> from explorer.tables.datasets import load
    >>> from explorer.tables.design import encode
    >>> design = encode(load("cyclists"), response=1, predictors=(0,))
    >>> print(r_script(design, Model("lasso"), lam=10, unique=True).splitlines()[0])
    # Install once: install.packages("glmnet")
    """
    target = target_of(design, model, lam, unique)
    return r_source(target, glmnet_verdict(target))


def r_source(target: Target, verdict: Verdict) -> str:
    """`r_script`, for a caller that has the verdict already."""
    glmnet = bool(target.lam) and not target.flat
    if target.flat:
        steps = [
            "# Nothing varies with y, so its mean is the whole fit.\nintercept <- mean(y)\nslopes <- rep(0, ncol(X))"
        ]
    else:
        steps = [_scale(target), *(_glmnet(target) if glmnet else [_lm(target)]), _restore(target)]
    return script(
        heading(target, verdict, 'install.packages("glmnet")' if glmnet else ""),
        "library(glmnet)" if glmnet else "",
        parameters(target, "<-"),
        *_read(Loading(target.design)),
        *steps,
        _report(verdict),
    )


def _read(loading: Loading) -> list[str]:
    design, plain = loading.design, _is_ascii(loading.design.table)
    options = ['"table.csv"', "check.names = FALSE", 'fileEncoding = "UTF-8-BOM"' if plain else 'encoding = "UTF-8"']
    if loading.text or loading.mistyped:
        options += ['colClasses = "character"', 'na.strings = ""']
    if loading.misleading_rows:
        options += ["blank.lines.skip = FALSE"]
    choose = lines(
        listing("table <- read.csv(", options, ")", indent=2),
        not plain and 'names(table)[1] <- sub("^\\ufeff", "", names(table)[1])  # the byte-order mark',
        _rename(loading),
        f"response <- {quoted(design.response_name, ascii_only=True)}",
        _columns("predictors", design.predictors, loading) or "predictors <- character()",
        _columns("text", loading.text, loading),
        _columns("mistyped", loading.mistyped, loading),
    )
    misleading = (str(row + 1) for row in loading.misleading_rows)
    clean = lines(
        bool(loading.misleading_rows)
        and "# These rows hold a typo that could pass for a number.\n"
        + listing("table <- table[-c(", misleading, "), , drop = FALSE]", indent=2),
        bool(loading.mistyped) and "table[mistyped] <- suppressWarnings(lapply(table[mistyped], as.numeric))",
        loading.incomplete and "table <- na.omit(table[c(response, predictors)])",
        loading.escaped_levels
        and "# Remove the apostrophes that keep a spreadsheet from running text as a formula.\n"
        f"escaped <- {quoted(ESCAPED, ascii_only=True)}\n"
        'table[text] <- lapply(table[text], function(x) sub(escaped, "\\\\1", x, perl = TRUE))',
    )
    y = "y <- as.numeric(table[[response]])"
    if loading.text:
        return [lines(choose, clean), _ENCODE, lines("X <- do.call(cbind, lapply(predictors, encode))", y)]
    x = lines("X <- as.matrix(table[predictors])", bool(loading.mistyped) and 'mode(X) <- "numeric"')
    return [lines(choose, clean, x, y)]


def _is_ascii(table: Table) -> bool:
    """`fileEncoding` converts to the locale's encoding, and cuts the file short where that fails."""
    cells = (column.typos.values() if column.numeric else column.values for column in table.columns)
    return all("".join(texts).isascii() for texts in (table.names, *cells))


def _rename(loading: Loading) -> str:
    if not loading.renamed:
        return ""
    return lines(
        "# The file spells these names differently, to keep a spreadsheet safe.",
        *(f"names(table)[{at + 1}] <- {quoted(name, ascii_only=True)}" for at, name in loading.renamed.items()),
    )


def _columns(variable: str, positions: Sequence[int], loading: Loading) -> str:
    if not positions:
        return ""
    if len(positions) <= MOST_NAMES:
        names = loading.design.table.names
        items = (quoted(names[index], ascii_only=True) for index in positions)
        return listing(f"{variable} <- c(", items, ")", indent=2)
    spans = (f"{run.start + 1}:{run.stop}" if len(run) > 1 else str(run.stop) for run in runs(positions))
    return listing(f"{variable} <- names(table)[c(", spans, ")]", indent=2)


def _scale(target: Target) -> str:
    centred, constants = target.centred, target.idle_constants
    scaled = target.standardized or constants
    spread = "sqrt(colMeans(sweep(X, 2, center)^2))" if target.standardized else "1"
    arguments = f"{'center' if centred else 'FALSE'}, {'spread' if scaled else 'FALSE'}"
    return lines(
        centred and "center <- colMeans(X)",
        constants and "constant <- apply(X, 2, function(x) diff(range(x)) <= 1e-13 * max(abs(x)))",
        constants and f"spread <- ifelse(constant, Inf, {spread})  # a constant gets no slope",
        target.standardized and not constants and f"spread <- {spread}  # sd() would divide by n - 1",
        f"Z <- scale(X, {arguments})" if centred or scaled else "Z <- X  # raw: nothing to scale",
        target.model.penalize_intercept
        and "# glmnet never penalizes its own intercept, so fit a column of ones.\nZ <- cbind(1, Z)",
    )


def _lm(target: Target) -> str:
    return lines(
        "b <- coef(lm(y ~ Z))",
        not target.unique and "b[is.na(b)] <- 0  # lm leaves out a column that the others make up",
    )


def _glmnet(target: Target) -> list[str]:
    call, penalized = target.calls.glmnet, target.model.penalize_intercept
    single = len(target.design.terms) + penalized == 1
    z = "cbind(Z, 0)" if single else "Z"
    data = [f"rbind({z}, 0)", "c(y, 0)", "weights = c(rep(1, n), 0)", "intercept = FALSE"] if penalized else [z, "y"]
    arguments = [*data, *(f"{each.name} = {each.code}" for each in call.arguments), "standardize = FALSE"]
    rescales = "sy" in call.variables
    fit = lines(
        f"# glmnet divides RSS by 2n{', halves sum(b^2) and divides y by sy' if rescales else ''}.",
        "n <- length(y)",
        rescales and f"sy <- sqrt(mean({'y' if penalized else '(y - mean(y))'}^2))",
        penalized and "# It would ignore the constant ones, but for a row of zeros that has no weight.",
        single and "# It refuses a single column, so add one of zeros.",
        listing("fit <- precise_glmnet(", arguments, ")", indent=2),
        'if (fit$jerr != 0) stop("glmnet did not converge.", call. = FALSE)',
        f"b <- {'fit$beta[, 1]' if penalized else 'coef(fit)[, 1]'}",
        single and "b <- head(b, -1)  # without the column of zeros",
    )
    return [_PRECISE.format(settings=f"thresh = 1e-26, maxit = 1e{len(str(target.sweeps)) - 1}"), fit]


def _restore(target: Target) -> str:
    scaled = target.standardized or target.idle_constants
    return lines(
        (target.centred or scaled) and "# Back to the original units.",
        f"slopes <- b[-1]{' / spread' if scaled else ''}",
        f"intercept <- b[1]{' - sum(center * slopes)' if target.centred else ''}",
    )


def _report(verdict: Verdict) -> str:
    return lines(
        caution(verdict) and f"writeLines({caution(verdict)})",
        'labels <- c("(intercept)", colnames(X))',
        'writeLines(sprintf("%17.10g  %s", c(intercept, slopes), labels))',
    )
