import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.language.secrets import is_redaction_of, redact, secrets_in

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
KEY = "Zx81" * 9
SEED = "abandon " * 11 + "about"
SECRETS = [
    ("My password is {}.", "hunter2"),
    ("the wifi password for the shed is {}, I think", "marmalade"),
    ('My passphrase is "{}" now', "correct horse battery"),
    ("I changed my password to {} today", "Tr0ub4dor&3"),
    ("Wifi key: {}", "blue-Horse-77"),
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
    ("my password is actually {}", "hunter2x"),
    ("my password is now set to {} ok", "Blue42cat"),
    ("my passphrase is {}", "purple monkey dishwasher"),
    ("my password is {}.", "correct horse battery staple"),
    ("my password is {}", "abc[12]x"),
    ("set the password to {}", "84629175"),
    ("I changed my password to {}", "sunflower"),
    ("I changed my password from {0} to {0}", "Old123pw"),
    ("{} is my password", "hunter2x"),
    ("password => '{}'", "hunter2x"),
    ("Password:\n{}", "hunter2x"),
    ("password - {}", "hunter2x"),
    ("login: bob / pass: {}", "Tr0ub4dor3"),
    ("DB_PASS={}", "s3cretX9"),
    ("PASSWORD     = {}", "hunter2x"),
    ("<password>{}</password>", "hunter2x"),
    ('psk="{}"', "myhomewifi"),
    ("curl -u admin:{} localhost", "s3cretX9"),
    ("Authorization: Basic {}", "YWRtaW46czNjcmV0WDk="),
    ("PIN {}", "4821"),
    ("exp 12/28 cvv {}", "123"),
    ("My PIN is {}.", "4821"),
    ("card {}, exp 03/29", "4242-4242-4242-4242"),
    ("amex {}", "3782 822463 10005"),
]


MORE = [
    ("my password is {} what do you think", "ilovefishing"),
    ("ENCRYPTION_KEY={}", "notarealkey"),
    ("DB_PASSWORD={}\nDB_USER=ada", "Summer.Holiday"),
    ("is this safe to keep: {}. thanks", SEED),
    ("sshpass -p {} ssh pi@shed", "fakeberry"),
    ("post to https://chat.example/hooks/{} please", KEY),
    ("the alarm code is {} if i forget", "5821"),
    ("Пароль от роутера это {}", "tulip88fake"),
    ("Mi contraseña es {}", "tulip88fake"),
    ("Mon mot de passe est {}", "tulip88fake"),
    ("我的密码是{}", "tulip88fake"),
]


@pytest.mark.parametrize(("sentence", "secret"), SECRETS + MORE)
def test_a_secret_is_replaced_and_the_rest_stays(sentence, secret):
    result = redact(sentence.format(secret))
    assert result.text == sentence.format(f"[redacted {result.kinds[0]}]")
    assert redact(result.text).text == result.text


@pytest.mark.parametrize(
    "text",
    [
        "Second pass: varnish.",
        "A strong password is essential.",
        "The pin is 1200 mm long.",
        "pwd: /home/ada",
        "The secret is 70%-hydration dough.",
        "2. **Password Hashing**: Ensure that it is slow.",
        "How they can benefit Island Media Group. This will help you feel ready.",
        "I forgot my password again.",
        "My password is too short.",
        "A good password is long and random.",
        "Which password manager is best?",
        "The password field is mandatory.",
        "password = getpass('Password')",
        "The wifi password is printed on the router.",
        "My password is taped under the desk",
        "The password is case-sensitive.",
        "The password is 12-characters long",
        "A passphrase is easier to remember",
        "How do I reset the password on my RT-AC68U router?",
        "I forgot the password to my iPhone15",
        "The pin for the relay is 220 volts",
        "max_token = tokenizer.model_max_length",
        "if password == stored:",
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
    answer = redact("marmalade is weak.", secrets_in(["My password is marmalade"]))
    assert answer.text == "[redacted password] is weak."


@pytest.mark.parametrize(
    ("told", "later"),
    [
        ("the wifi password is marmalade", "I made marmalade today. The marmalade is runny."),
        ("the router password is admin", "log in as admin and open the admin page"),
        ("my pin is 1984", "I was born in 1984"),
        ("image: immich\nDB_PASSWORD=immich", "why is immich so slow"),
        ("the samba pass is Shed2fake", "is Shed2fake the name of the share"),
        ("guest password muddyboots", "the muddyboots cafe is shut"),
    ],
)
def test_a_doubtful_or_ordinary_value_goes_only_where_it_is_told(told, later):
    assert redact(told).kinds
    assert redact(later, secrets_in([told])).text == later
    assert redact(f"{told}\n\n{later}").text.endswith(later)


def test_a_name_that_the_chat_had_used_is_not_hidden_for_being_a_password_too():
    told = "DB_PASSWORD=nextcloud"
    assert (
        secrets_in([told]) == secrets_in([told, "try nextcloud", told]) == {"nextcloud": "password"}
    )
    assert secrets_in(["im setting up nextcloud", told]) == {}


@pytest.mark.parametrize(
    ("secret", "later"),
    [
        ("ilovefishing", "does {} work for the nas too"),
        ("tulip88fake", "请用{}登录"),
        ("marmalade", 'A word like "{}" is soon guessed.'),
    ],
)
def test_a_sure_secret_is_found_again_without_its_cue(secret, later):
    told, hidden = f"my password is {secret}", later.format("[redacted password]")
    assert redact(later.format(secret), secrets_in([told])).text == hidden
    assert redact(f"{told}\n\n{later.format(secret)}").text.endswith(hidden)


def test_the_combination_of_a_lock_is_kept():
    told = "the gate code is 5821 and my bike lock is 4417, the shed combination is 12-34-56"
    assert redact(told).text == told


@pytest.mark.parametrize(
    ("name", "caught", "altered"),
    [("held_out", 0.9, 0.03), ("tuning", 0.98, 0.01), ("neighbours", 0.95, 0.01)],
)
def test_the_rates_hold(name, caught, altered):
    command = [sys.executable, BENCHMARKS / "redaction.py", BENCHMARKS / f"redaction_{name}.toml"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    secrets, lookalikes = ((int(n), int(of)) for n, of in re.findall(r"(\d+) of (\d+)", printed))
    assert min(secrets[1], lookalikes[1]) >= 100
    assert secrets[0] / secrets[1] >= caught
    assert lookalikes[0] / lookalikes[1] <= altered


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        ("Second pass: [redacted password].", "Second pass: varnish."),
        ("My password is [redacted password].", "My password is case sensitive."),
        ("my password is just [redacted password]", "my password is just marmalade dont judge me"),
        ('The password is "[redacted password]", it says', 'The password is "too weak", it says'),
        ("My words: [redacted seed phrase].", f"My words: {SEED}."),
    ],
)
def test_a_text_is_recognised_whatever_was_taken_for_a_secret_then(stored, text):
    assert is_redaction_of(stored, text)


def test_a_text_is_recognised_behind_its_labels_but_a_longer_one_is_not():
    stored = "Use [redacted password], then [redacted key]"
    assert is_redaction_of(stored, "Use tulip, then [redacted key]")
    assert not is_redaction_of(stored, "Use tulip, then abc and log in.")
    assert not is_redaction_of("pw is [redacted password]", "pw is ilovefishing since may")


@given(st.text(), st.text())
def test_a_key_is_found_in_any_surroundings(before, after):
    assert KEY not in redact(f"{before} ghp_{KEY} {after}").text
