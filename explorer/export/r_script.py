"""An R script that reproduces a fit from the downloaded table. It is pure ASCII, to run in any locale."""

from collections.abc import Sequence

import numpy as np

from explorer.export.loading import Loading
from explorer.export.recipe import Recipe
from explorer.export.source import ESCAPED, MOST_NAMES, heading, lines, listing, literal, quoted, script
from explorer.model import Model
from explorer.notation import runs
from explorer.tables.design import Design
from explorer.tables.table import Table

_ENCODE = """\
# One 0/1 column for two levels of text, and otherwise one for each level.
encode <- function(column) {
  values <- table[[column]]
  name <- names(table[column])
  if (!column %in% text) return(matrix(as.numeric(values), dimnames = list(NULL, name)))
  levels <- sort(unique(values), method = "radix")  # the same order in every locale
  if (length(levels) == 2) levels <- levels[2]
  indicators <- outer(values, levels, "==") + 0
  colnames(indicators) <- paste0(name, ": ", levels)
  indicators
}"""

_EXACT_LASSO = """\
# Solve exactly: on these columns glmnet would stop short, or not start.
lasso <- function(Z, y, lam) {
  R <- qr.R(qr(cbind(Z, y), tol = 0))  # the same RSS from fewer rows
  Z <- R[, -ncol(R), drop = FALSE]
  y <- R[, ncol(R)]
  norms <- sqrt(colSums(Z^2))
  b <- numeric(ncol(Z))
  for (attempt in seq_len(100 * length(b))) {
    # Bring in the column whose pull on RSS most exceeds lam, if there is one.
    pull <- 2 * drop(crossprod(Z, y - Z %*% b))
    rounding <- 1e-14 * norms * (sqrt(sum(y^2)) + sum(norms * abs(b)))
    excess <- ifelse(b == 0, abs(pull) - lam - rounding, 0)
    if (max(excess) <= 0) return(b)
    signs <- replace(sign(b), which.max(excess), sign(pull[which.max(excess)]))
    # Head for the minimum with these signs, dropping any b that reaches zero.
    while (length(on <- which(signs != 0))) {
      A <- Z[, on, drop = FALSE]
      R <- qr.R(qr(rbind(A, diag(1e-12 * norms[on], length(on))), tol = 0))
      downhill <- drop(crossprod(A, y - Z %*% b)) - lam / 2 * signs[on]
      step <- backsolve(R, backsolve(R, downhill, transpose = TRUE))
      room <- ifelse((b[on] + step) * signs[on] < 0, -b[on] / step, Inf)
      b[on] <- b[on] + min(1, room) * step
      if (min(room) == Inf) break
      b[on[which.min(room)]] <- signs[on[which.min(room)]] <- 0
    }
  }
  stop("The lasso did not converge.")
}"""


def r_script(design: Design, model: Model, lam: float, unique: bool) -> str:
    """Reads "table.csv" and prints the intercept and slopes in the original units."""
    recipe = Recipe(design, model, lam)
    if not design.terms:
        library, steps = "", [_intercept_alone(model)]
    elif lam > 0 and recipe.descent_suffices and _glmnet_accepts(recipe):
        library, steps = "library(glmnet)", _steps(recipe, model, _by_glmnet(recipe))
    else:
        centred = recipe.without_library()
        library, steps = "", _steps(recipe, centred, _by_algebra(recipe, centred))
        if model.method == "lasso" and lam > 0:
            steps.insert(0, _EXACT_LASSO)
    return script(heading(model, unique), library, f"lam <- {literal(lam)}", *_read(Loading(design)), *steps)


def _glmnet_accepts(recipe: Recipe) -> bool:
    """It refuses a constant y, and ignores any column that negating the first row has made constant."""
    if recipe.constant_response:
        return False
    if not recipe.model.penalize_intercept:
        return True
    X = recipe.design.X
    Z = X if recipe.model.scaling == "raw" else X - X.mean(axis=0)
    mirrored = np.isclose(Z[1:], -Z[0], rtol=1e-9, atol=0).all(axis=0) & (Z[0] != 0)
    return not mirrored.any()


def _read(loading: Loading) -> list[str]:
    design, plain = loading.design, _is_ascii(loading.design.table)
    options = ['"table.csv"', "check.names = FALSE", 'fileEncoding = "UTF-8-BOM"' if plain else 'encoding = "UTF-8"']
    if loading.text or loading.mistyped:
        options += ['colClasses = "character"', 'na.strings = ""']
    if loading.misleading_rows:
        options += ["blank.lines.skip = FALSE"]
    name = quoted(design.response_name, ascii_only=True)
    choose = lines(
        listing("table <- read.csv(", options, ")", indent=2),
        not plain and 'names(table)[1] <- sub("^\\ufeff", "", names(table)[1])  # the byte-order mark',
        f"response <- {name if loading.by_name else design.response + 1}",
        _columns("predictors", design.predictors, loading),
        _columns("text", loading.text, loading),
        _columns("mistyped", loading.mistyped, loading),
    )
    used = "c(response, predictors)" if design.predictors else "response"
    misleading = (str(row + 1) for row in loading.misleading_rows)
    clean = lines(
        bool(loading.misleading_rows)
        and "# These rows hold a typo that could pass for a number.\n"
        + listing("table <- table[-c(", misleading, "), , drop = FALSE]", indent=2),
        bool(loading.mistyped) and "table[mistyped] <- suppressWarnings(lapply(table[mistyped], as.numeric))",
        bool(design.left_out) and f"table <- table[complete.cases(table[{used}]), , drop = FALSE]",
        loading.escaped_levels
        and "# Remove the apostrophes that keep a spreadsheet from running text as a formula.\n"
        f"escaped <- {quoted(ESCAPED, ascii_only=True)}\n"
        'table[text] <- lapply(table[text], function(x) sub(escaped, "\\\\1", x, perl = TRUE))',
    )
    y = "y <- as.numeric(table[[response]])"
    if loading.text:
        return [lines(choose, clean), _ENCODE, lines("X <- do.call(cbind, lapply(predictors, encode))", y)]
    x = lines("X <- as.matrix(table[predictors])", bool(loading.mistyped) and 'mode(X) <- "numeric"')
    return [lines(choose, clean, bool(design.predictors) and x, y)]


def _is_ascii(table: Table) -> bool:
    """`fileEncoding` converts to the locale's encoding, and cuts the file short where that fails."""
    cells = (column.typos.values() if column.numeric else column.values for column in table.columns)
    return all("".join(texts).isascii() for texts in (table.names, *cells))


def _columns(variable: str, positions: Sequence[int], loading: Loading) -> str:
    if not positions:
        return ""
    if loading.by_name and len(positions) <= MOST_NAMES:
        names = loading.design.table.names
        items = (quoted(names[index], ascii_only=True) for index in positions)
        return listing(f"{variable} <- c(", items, ")", indent=2)
    spans = (f"{run.start + 1}:{run.stop}" if len(run) > 1 else str(run.stop) for run in runs(positions))
    opening, closing = ("names(table)[c(", ")]") if loading.by_name else ("c(", ")")
    return listing(f"{variable} <- {opening}", spans, closing, indent=2)


def _intercept_alone(model: Model) -> str:
    if not model.penalize_intercept:
        intercept = "mean(y)"
    elif model.method == "ridge":
        intercept = "sum(y) / (length(y) + lam)"
    else:
        intercept = "sign(mean(y)) * max(abs(mean(y)) - lam / (2 * length(y)), 0)"
    return lines(f"intercept <- {intercept}", 'writeLines(sprintf("%17.10g  (intercept)", intercept))')


def _steps(recipe: Recipe, model: Model, solve: str) -> list[str]:
    """Scale X into Z, let `solve` find b0 and b, and report them in the original units."""
    centred, standardized = model.scaling != "raw", model.scaling == "standardize"
    constants = recipe.constant_predictors and (centred or not model.penalize_intercept)
    scaled = standardized or constants
    spread = "sqrt(colMeans(sweep(X, 2, center)^2))" if standardized else "1"
    arguments = f"{'center' if centred else 'FALSE'}, {'spread' if scaled else 'FALSE'}"
    prepare = lines(
        centred and "center <- colMeans(X)",
        constants and "constant <- apply(X, 2, function(x) diff(range(x)) <= 1e-13 * max(abs(x)))",
        constants and f"spread <- ifelse(constant, Inf, {spread})  # a constant gets no slope",
        standardized and not constants and f"spread <- {spread}  # sd() would divide by n - 1",
        f"Z <- scale(X, {arguments})" if centred or scaled else "Z <- X  # raw: nothing to scale",
        model.penalize_intercept and "Z <- cbind(1, Z)  # the intercept is one more column",
    )
    slopes, intercept = "slopes" if scaled else "b", "intercept" if centred else "b0"
    restore = lines(
        (centred or scaled) and "# Back to the original units.",
        scaled and "slopes <- b / spread",
        centred and f"intercept <- b0 - sum(center * {slopes})",
        f'writeLines(sprintf("%17.10g  %s", c({intercept}, {slopes}), c("(intercept)", colnames(X))))',
    )
    return [prepare, solve, restore]


def _by_glmnet(recipe: Recipe) -> str:
    ridge, penalized = recipe.model.method == "ridge", recipe.model.penalize_intercept
    padded = len(recipe.design.terms) == 1 and not penalized
    spread = "sqrt(mean(y^2))" if penalized else "sqrt(mean((y - mean(y))^2))"
    options = [
        "flip * Z, flip * y" if penalized else "cbind(Z, 0), y" if padded else "Z, y",
        f"alpha = {0 if ridge else 1}",
        "lambda = lambda",
        *(["intercept = FALSE"] if penalized else []),
        "standardize = FALSE",
        "thresh = 1e-26",
        "maxit = 1e8",
    ]
    return lines(
        "# glmnet divides RSS by 2n" + (", halves the ridge penalty and rescales y." if ridge else "."),
        f"lambda <- lam * {spread} / length(y)" if ridge else "lambda <- lam / (2 * length(y))",
        penalized and "# It ignores a constant column. Negating one row hides the ones and leaves RSS as it is.",
        penalized and "flip <- c(-1, rep(1, length(y) - 1))",
        padded and "# It refuses a single predictor, so add a column of zeros.",
        listing("fit <- glmnet(", options, ")", indent=2),
        f"b0 <- {'fit$beta[1, 1]' if penalized else 'fit$a0'}",
        f"b <- fit$beta[{'-1' if penalized else '1' if padded else ''}, 1]",
    )


def _by_algebra(recipe: Recipe, model: Model) -> str:
    target = "y" if model.penalize_intercept else "y - b0"
    if model.method == "lasso" and recipe.lam > 0:
        solve = f"b <- lasso(Z, {target}, lam)"
    elif recipe.needs_truncation:
        solve = lines(
            recipe.lam == 0 and "# With lam = 0 this is least squares.",
            "# The columns are collinear, so drop the singular values that are only rounding.",
            "s <- svd(Z)",
            "gain <- ifelse(s$d > 1e-10 * s$d[1], s$d / (s$d^2 + lam), 0)",
            f"b <- drop(s$v %*% (gain * crossprod(s$u, {target})))",
        )
    elif recipe.lam == 0:
        solve = lines("# With lam = 0 this is least squares.", f"b <- qr.solve(Z, {target}, tol = 0)")
    else:
        solve = lines(
            "# glmnet cannot solve this exactly. Ridge is least squares with an extra row for each b.",
            "extra <- diag(sqrt(lam), ncol(Z))",
            f"b <- qr.solve(rbind(Z, extra), c({target}, numeric(ncol(Z))), tol = 0)",
        )
    if model.penalize_intercept:
        return lines(solve, "b0 <- b[1]", "b <- b[-1]")
    return lines("b0 <- mean(y)  # the best free intercept, since Z is centred", solve)
