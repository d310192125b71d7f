from tools.reference import PAGE, page


def test_the_reference_page_follows_the_tables():
    assert PAGE.read_text(encoding="utf-8") == page(), "run python -m tools.reference"
