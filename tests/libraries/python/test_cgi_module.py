from compat_shims._libraries.python.cgi_module import escape, parse_header


def test_escape_leaves_quotes_unless_asked_and_apostrophes_always():
    assert escape("<a & 'b' \"c\">") == "&lt;a &amp; 'b' \"c\"&gt;"
    assert escape("'\"", True) == "'&quot;"


def test_parse_header_unquotes_the_parameters():
    assert parse_header('attachment; Filename="a; b.h5"; size=3') == (
        "attachment",
        {"filename": "a; b.h5", "size": "3"},
    )
    assert parse_header("text/plain") == ("text/plain", {})
