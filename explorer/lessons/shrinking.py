"""Lessons on what λ trades."""

from explorer.lessons import pictures
from explorer.lessons.step import Lesson, Step, showing
from explorer.views import argument, candidates, geometry, simulation, validation

_LINES = {"view": "candidates", "a": (2.0, 1.0), "b": (3.0, 0.0)}

OBJECTIVE = Lesson(
    "λ weighs the penalty",
    (
        Step(
            "The objective has two parts",
            settings=showing("three-points", "slider", lam=0.5, **_LINES),
            view=candidates.VIEW,
            preview=candidates.TWO_LINES,
            text="A fit is scored by Q = RSS + λ·P, and lower is better. RSS adds up its squared residuals. P is "
            "the penalty on its slopes: here, the slope squared. Line A, y = 2 + x, hits all three points. Line B is "
            "flat at 3. At λ = 0.5, A wins.",
            question="Which has the lower Q at λ = 3?",
            choices=("A, because it fits perfectly", "B, the flat line", "They tie"),
            right=1,
            task="Drag λ from 0.5 to 3, and watch the bars.",
            why="A has RSS {here.a.rss} and P = {here.a.penalty}, so its Q is λ itself. B has RSS {here.b.rss} and "
            "P = {here.b.penalty}, so its Q is {here.b.objective} at any λ. At λ = {high.lam} that is "
            "{high.a.objective} against {high.b.objective}. They tie at λ = {here.tie}.",
            cases={"high": {"lam": 3}},
        ),
        Step(
            "Better is not best",
            settings=showing("three-points", "slider", lam=3.0, **_LINES),
            view=candidates.VIEW,
            preview=candidates.TWO_LINES,
            text="At λ = 3 the flat line B beats the perfect line A. Ridge regression does not choose between two "
            "lines, though. It searches all of them.",
            question="Is there a line that beats both?",
            choices=("No, B is the best there is", "Yes, one with a slope between theirs", "Yes, one steeper than A"),
            right=1,
            task="Drag B's round handles, or type its b₀ and b₁, until its bar is as low as you can get it.",
            why="The best line has intercept {here.fit.intercept} and slope {here.fit.slopes[0]}. It takes an RSS of "
            "{here.fit.rss} to bring λ·P down to {here.lambda_p}, for Q = {here.fit.objective}. B scored "
            "{here.b.objective}.",
        ),
        Step(
            "λ depends on the units",
            settings=showing("three-points-cm", "slider fit sentence equation", lam=2.0),
            text="With x = 0, 1, 2 in metres, ridge at λ = 2 halves the slope. Here are the same points with x in "
            "centimetres, and the same λ.",
            question="How much of the slope is kept now?",
            choices=("Still half", "Almost none", "Almost all"),
            right=2,
            task="Read the sentence at λ = 2. Then find the λ that keeps half again.",
            why="In metres the slope keeps {metres.kept}%, and in centimetres {here.kept}%. The slope is 100 times "
            "smaller, so P is 10,000 times smaller, and it takes λ = {same.lam} to keep {same.kept}%. Conventions "
            "matter too: a book that has RSS/n or ½·RSS in place of RSS needs λ/n or λ/2 for the same fit.",
            cases={"metres": {"data": "three-points"}, "same": {"lam": 20_000}},
        ),
    ),
    about="A fit is scored by its misses and its size.",
    picture=pictures.rivals,
)

TRADE_OFF = Lesson(
    "What moves, and which way",
    (
        Step(
            "From least squares to flat",
            settings=showing("cyclists", "slider fit tradeoff equation", lam=0.0),
            text="At λ = 0 the penalty has no weight, and the fit is least squares. As λ grows, the slope shrinks, "
            "and the line flattens towards the mean, ȳ.",
            question="What does λ·P do on the way?",
            choices=("It only rises, as λ does", "It only falls, as P does", "It rises from 0, then returns to 0"),
            right=2,
            task="Press play, and follow the dashed curve, λ·P.",
            why="λ·P is {here.lambda_p} at λ = 0, {middle.lambda_p} at λ = {middle.lam}, and {far.lambda_p} at "
            "λ = {far.lam}. At one end λ is zero, and at the other P falls faster than λ grows. "
            "With several predictors λ·P can peak more than once. RSS goes one way only, from {here.fit.rss} to "
            "{far.fit.rss}, and b₀ ends near ȳ = {here.mean}.",
            cases={"middle": {"lam": 300}, "far": {"lam": 100_000}},
        ),
        Step(
            "Why there is no way back",
            settings=showing("three-points", "slider", lam=4.0),
            view=argument.VIEW,
            text="RSS rose and P fell all the way. That could be a quirk of one table. To settle it, take the best "
            "fits at two values of λ, and let each judge the other.",
            question="On some other table, could a larger λ give a larger P?",
            choices=("Yes, with correlated predictors", "Yes, with the lasso", "No, never"),
            right=2,
            task="The slider sets λ₂. Move it anywhere: both inequalities hold, and so does their sum.",
            why="At λ₁ = {first.lam}, P₁ = {first.fit.penalty}, and at λ₂ = {here.lam}, P₂ = {here.fit.penalty}. The "
            "sum says that (λ₂ − λ₁)(P₁ − P₂) is never negative, so a larger λ never has a larger P. Put that back "
            "in the first inequality, and RSS₁ ≤ RSS₂: here {first.fit.rss} and {here.fit.rss}. If b₀ is penalized, "
            "this holds for the whole of P, with b₀ in it.",
            cases={"first": {"lam": 1}},
        ),
        Step(
            "The total, not each slope",
            settings=showing("two-predictors", "slider paths tradeoff equation", lam=0.0),
            text="Here y is exactly 2 + 2·x1, so least squares gives x2 a slope of 0. The two predictors are "
            "correlated. You know that P = b₁² + b₂² never rises.",
            question="What does b₂ do as λ grows?",
            choices=("It stays at 0", "It grows, then shrinks", "It turns negative"),
            right=1,
            task="Drag λ to 1, then to 10, and follow x2's path.",
            why="b₂ is {here.fit.slopes[1]} at λ = 0, {one.fit.slopes[1]} at λ = 1 and {ten.fit.slopes[1]} at "
            "λ = 10. One large slope adds more to P than its two halves would, so ridge hands some of x1's work to "
            "x2. The total still falls: P is {here.fit.penalty}, {one.fit.penalty}, {ten.fit.penalty}.",
            cases={"one": {"lam": 1}, "ten": {"lam": 10}},
        ),
    ),
    about="As λ grows, RSS rises and the penalty falls.",
    picture=pictures.trade_off,
)

RIDGE_OR_LASSO = Lesson(
    "Ridge or lasso",
    (
        Step(
            "Two penalties",
            settings=showing("rivals", "slider method", view="candidates", a=(0.0, 2.0, 0.0), b=(0.0, 1.0, 1.0)),
            view=candidates.VIEW,
            text="Ridge squares the slopes, and the lasso takes their absolute values: slopes (3, −2) have P = 13 "
            "for one and 5 for the other. Candidate A has slopes (2, 0) and fits well. B has (1, 1) and fits worse. "
            "Under ridge, B wins once λ is high enough.",
            question="When does B win under the lasso?",
            choices=("From the same λ", "From a higher λ", "Never"),
            right=2,
            task="Find the tie under ridge. Then switch to Lasso.",
            why="Ridge scores A as {here.a.rss} + {here.a.penalty}λ and B as {here.b.rss} + {here.b.penalty}λ, which "
            "tie at λ = {here.tie}. The lasso scores them {lasso.a.rss} + {lasso.a.penalty}λ and {lasso.b.rss} + "
            "{lasso.b.penalty}λ. Spreading a slope over two predictors leaves its P as it was, so B never catches up.",
            cases={"lasso": {"method": "lasso"}},
        ),
        Step(
            "All the way to zero",
            settings=showing("three-points", "slider method fit paths sentence", method="lasso"),
            text="Both methods shrink this slope from 1 towards 0.",
            question="Which of them gets it to exactly 0?",
            choices=("Ridge", "The lasso", "Both", "Neither"),
            right=1,
            task="Drag λ to 4 with the lasso. Then switch to Ridge, and go as far as you can.",
            why="The lasso's slope is {here.fit.slopes[0]} at λ = 1, and {four.fit.slopes[0]} from λ = 4 on. Ridge "
            "still has {ridge.fit.slopes[0]} at λ = {ridge.lam}. A tiny slope's square adds next to nothing to P, "
            "so ridge always keeps a little. The lasso penalizes the last bit of slope as much as the first.",
            cases={"four": {"lam": 4}, "ridge": {"method": "ridge", "lam": 1000}},
        ),
        Step(
            "Corners",
            settings=showing("two-predictors", "slider method", method="lasso", view="geometry"),
            view=geometry.VIEW,
            text="Draw the two slopes as a point in a plane. Points with equal RSS form ellipses. Points with a "
            "penalty up to P form a disc for ridge and a diamond for the lasso. The fit is where an ellipse first "
            "touches that region.",
            question="What is special about a corner of the diamond?",
            choices=("One slope is exactly zero there", "The slopes are equal there", "RSS is zero there"),
            right=0,
            task="Move λ with each method, and see where the shapes touch.",
            why="At λ = {here.lam} the lasso's slopes are {here.fit.slopes} and ridge's are {ridge.fit.slopes}. A "
            "corner sticks out, so ellipses from many directions touch it first. A disc has no such point.",
            cases={"ridge": {"method": "ridge"}},
        ),
    ),
    about="Both shrink, but only the lasso reaches zero.",
    picture=pictures.corner,
)

WHY_SHRINK = Lesson(
    "Why accept a worse fit",
    (
        Step(
            "Many samples, one truth",
            settings=showing("cyclists", "slider intercept", lam=0.0, view="simulation"),
            view=simulation.BRIEF,
            preview=simulation.LEAST_SQUARES,
            inputs=True,
            text="Any λ above 0 fits your own rows worse. But those rows are one sample of many that you might have "
            "drawn. We draw 100 small samples from a known truth, fit each, and test the fits on new rows.",
            question="As λ grows from 0, what does the error on new rows do?",
            choices=("It only rises, like RSS", "It falls, then rises", "It only falls"),
            right=1,
            task="Drag λ, and watch the bundle of lines tighten. Then try more noise, or larger samples.",
            why="At λ = 0 the fits are right on average but scattered: variance {here.simulated[variance]}, test "
            "error {here.simulated[error]}. At λ = {some.lam} the variance is {some.simulated[variance]} for a bias² "
            "of {some.simulated[bias]}, and the error is {some.simulated[error]}. At λ = {far.lam} bias has taken "
            "over, and the error is {far.simulated[error]}.",
            cases={"some": {"lam": 6}, "far": {"lam": 1000}},
        ),
        Step(
            "The objective cannot choose λ",
            settings=showing("hitters", "slider method intercept", view="validation"),
            view=validation.VIEW,
            text="With real data the truth is unknown. Here are baseball salaries, with 19 predictors. It is tempting "
            "to pick the λ whose fit has the lowest objective Q.",
            question="Which λ would that pick?",
            choices=("Always 0", "The one that predicts best", "Always the largest"),
            right=0,
            task="Compare the training error with the error on held-out rows. Then press “Use the best λ”.",
            why="Q never falls as λ grows, so it is always lowest at 0. Cross-validation fits on some rows and "
            "tests on the others. Its error is {here.validated[unpenalized]} at λ = 0 and {here.validated[lowest]} at "
            "λ = {here.validated[best]}, and the band shows how unsure that is. Shrinking promises no accuracy on "
            "new data, and no λ turns a slope into a cause.",
        ),
    ),
    about="A little bias can buy better predictions.",
    picture=pictures.bundles,
)
