"""Who signs a browser in, what ends that, and that no link in a chat can."""

import base64
import hmac
import struct
import time
from urllib.parse import parse_qs

from oogway.domain.access import Grant, Scope
from oogway.observatory.observatory import PassKind, Signer
from oogway.store import owners
from oogway.store.database import Database
from tests.support.api import TOKEN, Api
from tests.support.sky import KEEL, Sky, link_in


def asked_to_sign_in(api, owner="ada"):
    return api.http.get("/v1/sign-in", params={"owner": owner})


def signed_in(sky):
    """The pass that a browser keeps."""
    link = asked_to_sign_in(sky.api, sky.owner).json()["link"]
    return sky.get("visit", bearer=parse_qs(link.partition("#")[2])["pass"][0])["pass"]


def as_once_saved_in_chats(owner, kind):
    head = struct.pack(">BQ", kind, int(time.time()) + 1800)
    signature = hmac.digest(TOKEN.encode(), b"observatory" + head + owner.encode(), "sha256")
    return "oog_pass_" + base64.urlsafe_b64encode(head + signature[:21]).decode()


def test_no_reply_or_source_holds_a_credential(sky):
    api = sky.api
    assert link_in(api.command("/observatory")) == f"{api.url}/observatory#owner=ada"
    assert "(/oogway/observatory?owner=ada)" in api.command("/observatory", "web", signs_in=True)

    memory = api.remember(KEEL)["id"]
    context = api.type("Has my boat a plank keel?")
    answer = api.answer("It has [1].", trail_id=context["trail_id"])
    assert link_in(str(answer)) == f"{api.url}/observatory#owner=ada&memory={memory}"
    assert "oog_" not in str([context, answer]) and TOKEN not in str([context, answer])
    assert sky.get("star", bearer=signed_in(sky), memory=memory)["text"] == KEEL


def test_a_pass_from_an_old_chat_or_an_earlier_token_opens_nothing(sky):
    for kind in PassKind:
        for ended in (as_once_saved_in_chats("ada", kind), Signer("earlier", "ada").issue(kind)):
            refusal = sky.send("pulse", ended)
            assert refusal.status_code == 401 and "not signed in" in refusal.json()["detail"]


def test_erasing_the_owner_signs_out_their_browsers_and_erasing_words_does_not(sky):
    api, bob = sky.api, Sky(sky.api, "bob")
    api.say(KEEL)
    ada_before, bob_before = signed_in(sky), signed_in(bob)
    assert api.send("erase", text="plank", confirm=True).is_success
    assert sky.send("pulse", ada_before).is_success
    assert api.send("erase", everything=True, confirm=True).is_success
    assert sky.send("pulse", ada_before).status_code == 401
    assert sky.send("pulse", signed_in(sky)).is_success and bob.send("pulse", bob_before).is_success


def test_a_token_that_can_be_revoked_signs_nobody_in(api, database_url):
    with Database(database_url) as database, database.transaction() as connection:
        others = [owners.issue_token(connection, Grant(scope)) for scope in Scope]
    for token in (*others, owners.tools_token(TOKEN)):
        assert asked_to_sign_in(Api(api.url, token)).status_code == 403
