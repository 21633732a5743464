"""Lessons on the intercept."""

from explorer.lessons import pictures
from explorer.lessons.step import Lesson, Step, showing
from explorer.views import candidates, centring, origin

FREE = Lesson(
    "The free intercept",
    (
        Step(
            "One best intercept",
            settings=showing("two-points", "", lam=0.0, view="candidates", a=(3.0, 2.0)),
            view=candidates.PARABOLA,
            preview=candidates.ONE_LINE,
            text="Hold a line's slope at 2, and slide the line up and down. With b₀ = 3 it passes through (1, 5) and "
            "misses (3, 11) by 2.",
            question="Where is RSS smallest?",
            choices=("Right there, as one miss is already 0", "Where the residuals sum to zero", "At b₀ = ȳ = 8"),
            right=1,
            task="Drag the point along the parabola, and watch the residual sum.",
            why="At b₀ = {here.a.intercept} the residuals are {here.a.residuals} and RSS is {here.a.rss}. At "
            "b₀ = ȳ − 2·x̄ = {best.a.intercept} the fitted values are {best.a.fitted}, the residuals "
            "{best.a.residuals}, and RSS is {best.a.rss}. The slope of RSS against b₀ is −2·Σr, so it is level just "
            "where the residuals cancel. Its second derivative, 2n, is positive, so that is the bottom.",
            cases={"best": {"a": (4.0, 2.0)}},
        ),
        Step(
            "b₀ is not in the penalty",
            settings=showing("steep-line", "slider method intercept", view="candidates", a=(3.0, 2.0), b=(7.0, 0.0)),
            view=candidates.VIEW,
            preview=candidates.TWO_LINES,
            text="Line A, y = 3 + 2x, fits these points perfectly. Take ridge as it is usually defined, with λ = 4.",
            question="What is A's objective Q?",
            choices=("4 × 2² = 16", "4 × (3² + 2²) = 52", "0, as the fit is perfect"),
            right=0,
            task="Read how line A's Q adds up. Then penalize the intercept, and try the lasso too.",
            why="The usual P holds the slopes only, and A's RSS is {here.a.rss}, so Q is {here.a.objective} for ridge "
            "and {lasso.a.objective} for the lasso. Penalizing b₀ = {here.a.intercept} as well would make those "
            "{penalized.a.objective} and {both.a.objective}.",
            cases={
                "lasso": {"method": "lasso"},
                "penalized": {"penalized": True},
                "both": {"method": "lasso", "penalized": True},
            },
        ),
    ),
    about="Left alone, it makes the residuals sum to zero.",
    picture=pictures.parabola,
)

PENALIZED = Lesson(
    "Penalizing the intercept",
    (
        Step(
            "The intercept sinks",
            settings=showing("two-values", "slider intercept fit baseline equation"),
            text="With no predictors, a fit is a single number, b₀. For y = 2 and 4, the free fit is their mean, 3. "
            "Now penalize b₀, with ridge at λ = 2.",
            question="Where does b₀ go?",
            choices=("It stays at 3", "Down to 2, the lowest value", "Below both values"),
            right=2,
            task="Turn on “Penalize the intercept”. Then move λ.",
            why="Free, b₀ is {here.fit.intercept}. Penalized, it is {penalized.fit.intercept}, with residuals "
            "{penalized.fit.residuals}, which sum to {penalized.residual_sum} and no longer to zero. The penalty "
            "pulls towards 0, whether or not the data are anywhere near it.",
            cases={"penalized": {"penalized": True}},
        ),
        Step(
            "Where is zero?",
            settings=showing("two-values", "slider method", view="origin", shift=10.0, follow=True),
            view=origin.VIEW,
            text="Add 10 to both values, as a change of temperature scale might. The free fit goes from 3 to 13. "
            "The penalized one was 1.5.",
            question="What is the penalized fit now?",
            choices=("11.5, as it also rises by 10", "6.5", "Still 1.5"),
            right=1,
            task="Slide “Add to every y” until y passes through zero. Then do the same with the lasso.",
            why="The free fit is {here.fit.intercept} and the penalized one {penalized.fit.intercept}: ridge keeps a "
            "share of the distance from zero, so the answer depends on where zero is. The lasso holds b₀ a fixed "
            "step nearer zero, at {before.fit.intercept} and then {after.fit.intercept}, until it sticks at zero.",
            cases={
                "penalized": {"penalized": True},
                "before": {"penalized": True, "method": "lasso", "shift": 0},
                "after": {"penalized": True, "method": "lasso"},
            },
        ),
        Step(
            "The slope is dragged along",
            settings=showing("steep-line", "slider intercept fit paths equation"),
            text="These points lie on y = 3 + 2x. Ridge at λ = 4, with a free intercept, shrinks the slope to 2/3. "
            "Now penalize the intercept as well.",
            question="What happens to the slope?",
            choices=("It shrinks further", "It stays at 2/3", "It grows past 2"),
            right=2,
            task="Flip “Penalize the intercept” a few times, and watch the line swing.",
            why="Free, (b₀, b₁) is ({here.fit.intercept}, {here.fit.slopes[0]}). Penalized, it is "
            "({penalized.fit.intercept}, {penalized.fit.slopes[0]}). The line's height at x = 0 is pulled towards "
            "zero, so it must climb more steeply to reach the points. With x centred, the penalty lowers the "
            "baseline at the means instead, and the slope stays {centred.fit.slopes[0]}.",
            cases={"penalized": {"penalized": True}, "centred": {"penalized": True, "scaling": "center"}},
        ),
        Step(
            "Not always towards zero",
            settings=showing("below-zero", "slider fit baseline sentence", lam=0.0, penalized=True),
            text="Here least squares has b₀ = −1. The intercept is penalized, and λ starts at 0.",
            question="What does b₀ do as λ grows?",
            choices=("It rises to 0 and stays", "It crosses 0, and grows before it returns", "It falls further"),
            right=1,
            task="Drag λ to 1, then to 4, then to the end.",
            why="b₀ is {here.fit.intercept} at λ = 0, {one.fit.intercept} at λ = 1 and {four.fit.intercept} at "
            "λ = 4. As the slope shrinks, the line needs height from somewhere, and a small b₀ adds next to "
            "nothing to P. Only the whole of P has to fall.",
            cases={"one": {"lam": 1}, "four": {"lam": 4}},
        ),
    ),
    about="The fit then depends on where zero is.",
    picture=pictures.sinking,
)

CENTRING = Lesson(
    "Centring and standardizing",
    (
        Step(
            "Take out the means",
            settings=showing("two-predictors", "slider method", lam=0.5, view="centring"),
            view=centring.VIEW,
            text="Centring subtracts each predictor's mean from it. The fit's constant term is then the baseline "
            "at the means, and no longer b₀, the prediction at x = 0. Keep it free.",
            question="What does centring change?",
            choices=("The slopes", "The residuals", "Only the constant term"),
            right=2,
            task="Compare the Raw and Centred columns as you move λ.",
            why="Both fits have slopes {here.fit.slopes}. The constant term is b₀ = {here.fit.intercept} in one, and "
            "the baseline {centred.baseline} in the other. To see why, try any slopes, say (1, 1). On raw data the "
            "best b₀ is {given.a.intercept}, the residuals are {given.a.residuals}, RSS is {given.a.rss} and Q is "
            "{given.a.objective} for both methods. Centred, the best baseline is ȳ = {here.mean}, the residuals are "
            "again {centred.a.residuals}, and ȳ − Σ bⱼ·x̄ⱼ gives back b₀ = {centred.a.intercept}. All slopes score the "
            "same either way. This needs unweighted squared error, and a penalty without the constant term.",
            cases={"given": {"a": (2.0, 1.0, 1.0)}, "centred": {"a": (2.0, 1.0, 1.0), "scaling": "center"}},
        ),
        Step(
            "Where it breaks",
            settings=showing("steep-line", "slider intercept", view="centring"),
            view=centring.VIEW,
            text="With a free intercept, raw and centred data give one and the same line. Now penalize the intercept "
            "in both.",
            question="Are they still the same line?",
            choices=("Yes, centring never matters", "No, they penalize different heights"),
            right=1,
            task="Turn on “Penalize the intercept”, and compare the first two charts.",
            why="Raw, P holds b₀, the height at x = 0, and the slope becomes {raw.fit.slopes[0]}. Centred, it holds "
            "the baseline at the means, the height at x̄. That falls from {here.baseline} to {centred.baseline}, while "
            "the slope stays {centred.fit.slopes[0]}.",
            cases={"raw": {"penalized": True}, "centred": {"penalized": True, "scaling": "center"}},
        ),
        Step(
            "Centring is not standardizing",
            settings=showing("cyclists", "slider", view="centring"),
            view=centring.VIEW,
            text="Standardizing centres a predictor, and then divides it by its standard deviation. The intercept is "
            "free, and λ is 10.",
            question="Which of the two changes the fitted line?",
            choices=("Centring", "Standardizing", "Both", "Neither"),
            right=1,
            task="Compare the slopes in original units as you move λ.",
            why="In original units the slope is {here.fit.slopes[0]} raw, {centred.fit.slopes[0]} centred and "
            "{standardized.fit.slopes[0]} standardized. This x has a standard deviation above 1, so its standardized "
            "coefficient is larger: {standardized.scaled_slopes[0]}. P holds that number, so the same λ shrinks more.",
            cases={"centred": {"scaling": "center"}, "standardized": {"scaling": "standardize"}},
        ),
    ),
    about="One moves the origin, the other changes the fit.",
    picture=pictures.pivot,
)
