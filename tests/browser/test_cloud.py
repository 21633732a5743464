"""The app in the stand-in for Community Cloud."""


def test_a_click_while_an_upload_is_read_keeps_both(cloud_tab):
    tab = cloud_tab.open("?edit=1")
    rows = "".join(f"{row % 97},{row % 89},{row % 83},{row % 7}\n" for row in range(60_000))
    with tab.page.expect_response(lambda response: response.request.method == "PUT"):
        file = {"name": "long.csv", "mimeType": "text/csv", "buffer": f"a,b,c,y\n{rows}".encode()}
        tab.page.set_input_files("input[type=file]", file)
    tab.page.get_by_text("Lasso", exact=True).dispatch_event("click")
    tab.settle().shows("on 60,000 rows")
    assert "data=yours&method=lasso" in tab.page.url
