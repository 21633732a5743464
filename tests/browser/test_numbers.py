"""Typing numbers, with slips and corrections."""

from playwright.sync_api import expect
from pytest import approx

from explorer import fit


def test_the_offline_page_reads_lambda_as_the_app_does_and_says_why_not(tab, new_tab, tmp_path):
    tab.open("?data=steep-line&lam=4").press("Download").download("A page to keep").save_as(tmp_path / "kept.html")
    tab.keys("⎋").settle()
    kept = new_tab(offline=True).open((tmp_path / "kept.html").as_uri())
    box, refusal = kept.page.get_by_label("Type a value of λ"), kept.page.get_by_role("alert")

    box.click()
    for slip, cause in (("5,000", "thousands or decimals"), ("⌫", "empty"), ("1O", "not a number"), ("-2", "negative")):
        kept.keys(f"{slip}⏎")
        expect(refusal).to_contain_text(cause)
        expect(refusal).to_be_in_viewport(ratio=1)
        assert (kept.readout("lambda"), box.input_value()) == (4, "4")
        tab.type_lambda(slip.strip("⌫")).shows(refusal.inner_text())
        assert tab.readout("lambda") == 4

    for text, lam in (("1 000", 1000), ("3/4⌫2", 1.5), ("2,0", 2)):
        assert kept.keys(f"{text}⏎").readout("lambda") == lam
        assert tab.keys(f"{text}⏎").settle().readout("lambda") == lam
        expect(refusal).to_be_hidden()

    kept.keys("x⇥")
    expect(refusal).to_be_visible()
    kept.keys("→")
    expect(refusal).to_be_hidden()


def test_fractions_are_typed_into_cells(tab):
    tab.open("?edit=1").press("Blank table")
    tab.select("x", 1).keys("3/2⇥3⇥2 1/2⇥5//2⇥4⇥1 000⇥").shows("“5//2” in row 2 of “y” is not a number")
    assert tab.enter("y", 2, "5/2").grid()[:3] == [["1.5", "3"], ["2.5", "2.5"], ["4", "1000"]]
    assert tab.readout("rss") == approx(fit([1.5, 2.5, 4], [3, 2.5, 1000], 1).rss)


def test_very_small_numbers_cannot_be_misread(tab):
    tab.open("?data=three-points&lam=2e9")
    assert "(1×10⁻⁹)²" in tab.page.locator(".equation").inner_text()
    assert tab.type_lambda("0.000005").page.get_by_label("Type a value of λ").input_value() == "5e-6"
