from hypothesis import given
from hypothesis import strategies as st

from oogway.context.messages import size_of
from oogway.context.window import NOTE_TOKENS, plan

IDENTITY = "You are Oogway. " * 10


def chat(*sizes):
    roles = ["user", "assistant"] * len(sizes)
    return [{"role": roles[n], "content": f"{n} " + "word " * size} for n, size in enumerate(sizes)]


def fitted(messages, window=4096, reserved=0):
    return plan(messages, window=window, reserved=reserved, identity=IDENTITY, reference_on=False)


@given(st.lists(st.integers(0, 3000), max_size=12), st.integers(0, 9000), st.integers(1024, 9000))
def test_everything_fits_with_room_for_an_answer(history, question, window):
    result = fitted(chat(*history, *history, question), window)
    used = sum(map(size_of, [*result.messages, {"content": IDENTITY}])) + NOTE_TOKENS
    assert result.identity_fits
    assert used + result.spare <= window * 0.86
    assert result.messages[0]["role"] == result.messages[-1]["role"] == "user"


def test_a_chat_that_fits_is_untouched():
    messages = chat(100, 200, 50)
    assert fitted(messages).messages == messages


def test_the_start_of_a_long_chat_seldom_moves():
    starts = [fitted(chat(*[60] * (2 * n + 1))).dropped for n in range(40, 60)]
    assert min(starts) > 0
    assert len(set(starts)) <= 6


def test_a_long_last_answer_is_shortened_rather_than_lost():
    result = fitted(chat(10, 9000, 10))
    assert [message["role"] for message in result.messages] == ["user", "assistant", "user"]
    assert "left out" in result.messages[1]["content"]


def test_tools_that_overflow_the_window_cost_neither_question_nor_recall():
    result = fitted(chat(300), reserved=9000)
    assert result.overfull
    assert result.messages == chat(300)
    assert result.spare >= result.recall
