"""Which messages only ask."""

import pytest

from oogway.language.acts import Acts, acts_of, without_quiz

ONLY_ASK = """What do I do for a living?
    what do i do for a living
    whats my job
    What’s my job again?
    hey so whats my job again lol
    sorry, where do i work
    Thanks. Oh and where do I work?
    remind me what i do
    remind me what car i drive
    i forget where i work
    any idea where the stopcock is
    can you remind me where my sister lives
    please remind me of the backup schedule
    tell me about my job
    do you remember what my job is
    do you know how old my dog is
    where did i say i work
    what did i tell you my job was
    whats the name of the hospital i work at
    whats that nut im allergic to
    which hospital am i at
    how much ram have i got
    when does ivo teach
    who serviced the boiler
    what happened to the tomatoes
    is my locker 12
    did i ever mention my job
    have i got any pets
    does my wife eat nuts
    whats my job and where do i live
    what about my kayak
    mot when was it again
    car test what date
    call sign?
    list my pets
    how do i bleed a radiator
    What is the best way to learn Portuguese quickly as an adult?
    Wo arbeite ich?
    我的自行车是什么颜色？"""
TELL = """Thanks. Oh and unrelated, I started as a radiographer last week lol
    when i was a kid we lived in hull
    what i need is a new saw
    what a day crashed the van
    how we met was at a ceilidh
    which reminds me the dog is ill
    did my first shift as a radiographer
    did the marathon in four hours
    was at the dentist today
    have two kids
    am a nurse
    the thing is i got sacked
    my sister is a nurse
    it is raining in leeds
    name is bob
    list is on the fridge
    remind me to call the vet
    i forgot how much i love cycling
    i know what i want a lathe
    dog died
    will is my nephew
    may is when we move"""
DO_BOTH = """I got a whippet. What should I feed her?
    i got a whippet what should i feed her
    got a whippet any tips?
    started as a radiographer last week, is it normal to be tired?
    whats a good dog food i just got a whippet
    whats a good dog food just got a whippet
    whats the best dinner im vegan
    what do i do i lost my job
    my back is bad what should i do
    i cant sleep what do i do
    wife left what do i do
    did i tell you i started as a radiographer
    did you know my sister moved to lisbon
    can you believe i passed
    can you remember that my locker is 40
    remind me i have the dentist
    remind me about the dentist on friday
    what can i cook for my daughter who is allergic to nuts
    Which tyres should I get for my Skoda Octavia?
    is it ok if i take ibuprofen with my warfarin
    what should i do when i get my migraines
    how do i fix the tap its been dripping since may
    whats my dogs name the vet is on tuesday
    My locker is 12, right?
    started at the infirmary, where do i park for work?
    the infirmary is where i work
    i told you im a radiographer right?"""


def lines(texts):
    return [line.strip() for line in texts.splitlines()]


def test_a_question_is_known_with_or_without_its_mark():
    found = [acts_of(text) for text in lines(ONLY_ASK)]
    assert all(acts.may_ask for acts in found)
    assert sum(acts.only_asks for acts in found) >= 0.9 * len(found)


def test_what_tells_is_never_dropped_though_it_asks_or_opens_like_a_question():
    found = {text: acts_of(text) for text in [*lines(TELL), *lines(DO_BOTH)]}
    assert [text for text, acts in found.items() if acts.surely_only_asks] == []
    assert sum(acts.only_asks for acts in found.values()) <= 0.05 * len(found)


@pytest.mark.parametrize("text", ["", " \n", "🙂", "?", "\t\0"])
def test_a_message_without_words_does_neither(text):
    assert acts_of(text) == Acts()


@pytest.mark.parametrize(
    ("text", "quizzes"),
    [
        ("whats my job", True),
        ("can you remind me where colin lives", True),
        ("long day. where do i work", True),
        ("what should i feed my dog", False),
        ("how do i bleed a radiator", False),
        ("give me a lasagne recipe", False),
    ],
)
def test_a_question_about_his_own_life_is_told_from_one_for_advice(text, quizzes):
    assert acts_of(text).quizzes is quizzes


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("sanding the porch today remind me who my dentist is", "sanding the porch today"),
        ("Whats my locker? We got a lurcher on Friday.", "We got a lurcher on Friday."),
        ("i got a lurcher what should i feed her", None),
        ("whats my locker", None),
        ("the kiln is in the barn and the clay is in the cellar", None),
    ],
)
def test_only_a_question_about_his_life_is_cut_from_what_he_tells(text, rest):
    assert without_quiz(text) == (rest or text)
