import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.domain.redaction import redact

KEY = "Zx81" * 9
SECRETS = [
    ("My password is {}.", "hunter2"),
    ("the wifi password for the shed is {}, I think", "marmalade"),
    ('My passphrase is "{}" now', "correct horse battery"),
    ("I changed my password to {} today", "Tr0ub4dor&3"),
    ("user bob, password {}", "s3cret99"),
    ("**Password:** {}", "tulips!"),
    ("DB_PASSWORD={}", "pa55word"),
    ('{{"password": "{}"}}', "open sesame"),
    ("Mein Passwort ist {}", "Gartenzwerg7"),
    ("postgresql://bob:{}@db/notes", "p@ss1"),
    ("Authorization: Bearer {}", KEY),
    ("api_key = '{}'", KEY),
    ("my API key is {}", KEY),
    ("AWS_SECRET_ACCESS_KEY={}", KEY),
    ("use {} for it", f"sk-proj-{KEY}"),
    ("use {} for it", f"ghp_{KEY}"),
    ("use {} for it", f"oog_{KEY}"),
    ("id {}", "AKIA" + "Q7" * 8),
    ("jwt {}", f"eyJ{KEY}.{KEY}.{KEY}"),
    ("here:\n{}\nthanks", f"-----BEGIN RSA PRIVATE KEY-----\n{KEY}\n-----END RSA PRIVATE KEY-----"),
    ("cut off {}", f"-----BEGIN PRIVATE KEY-----\n{KEY}\n{KEY}"),
    ("My PIN is {}.", "4821"),
    ("card {}, exp 03/29", "4242-4242-4242-4242"),
    ("amex {}", "3782 822463 10005"),
]


@pytest.mark.parametrize(("sentence", "secret"), SECRETS)
def test_a_secret_is_replaced_and_the_rest_stays(sentence, secret):
    result = redact(sentence.format(secret))
    assert result.text == sentence.format(f"[redacted {result.kinds[0]}]")
    assert redact(result.text).text == result.text


@pytest.mark.parametrize(
    "text",
    [
        "I forgot my password again.",
        "My password is too short.",
        "A good password is long and random.",
        "Which password manager is best?",
        "The password field is mandatory.",
        "password = getpass('Password')",
        "The secret is patience.",
        "The key is under the flowerpot.",
        "The token is valid for 3600 seconds.",
        "Connect pin 13 to the LED; the data pin is 4.",
        "Order 4111 1111 1111 1112 has shipped.",
        "ISBN 9780140449136, phone 0044 7700 900123",
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "I use sk-learn-compatible-estimators-everywhere.",
        "https://example.org:8080/a@b",
    ],
)
def test_ordinary_talk_is_left_alone(text):
    assert redact(text).text == text


def test_an_answer_loses_the_secret_that_it_repeats():
    answer = redact("marmalade is weak.", answering="My password is marmalade")
    assert answer.text == "[redacted password] is weak."


@given(st.text(), st.text())
def test_a_key_is_found_in_any_surroundings(before, after):
    assert KEY not in redact(f"{before} ghp_{KEY} {after}").text
