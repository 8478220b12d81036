"""Where a correction goes in a text, and what is left of one when a fact is taken out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.language import omissions
from oogway.language.clauses import clauses_of
from oogway.language.corrections import amended, reworded

HOME = "i live in leeds with two dogs and work nights"
PILLS = "i take 5mg ramipril in the morning and 20mg statin at night"
FEES = "i pay 45 a year for the allotment and 30 for the fishing club"
LATHE = "i run the lathe at 600 rpm for steel and 1200 for brass"
TRIP = "we go to whitby in august with the caravan"
FAMILY = "my wife is ana, my son is leo and my old boss is greta"


@pytest.mark.parametrize(
    "clauses",
    [
        ["my wife is ana", "my son is leo", "what should i cook"],
        ["im a teacher", "ive got twins"],
        ["i paid 400 for it", "my knee is still bad"],
        ["my sister is a doctor", "my mum lives in spain"],
        ["As you know, I keep bees."],
        ["i take my blood pressure tablets at night"],
        ["i never told greta that i broke her printer"],
        [HOME],
    ],
)
def test_dictation_is_parted_where_a_new_subject_starts(clauses):
    assert [clause.text for clause in clauses_of(" ".join(clauses))] == clauses


@pytest.mark.parametrize(
    ("text", "words", "old", "new"),
    [
        (HOME, "i work days", "nights", "days"),
        (HOME, "its york not leeds", "leeds", "york"),
        (HOME, "i dont work nights", "work", "i dont work"),
        (FAMILY, "my son is theo not leo", "leo", "theo"),
        (FAMILY, "my wife is eva and my son is max", "ana, my son is leo", "eva, my son is max"),
        ("her birthday is march 14", "may 3", "march 14", "may 3"),
        ("i moved to leeds in 2009", "i moved in 2011", "2009", "2011"),
        ("I take 20 mg of lisinopril every morning.", "i take 40 mg", "20", "40"),
        ("my daughter mia is 7 and goes to st marys", "mia is 8 now", "7", "8"),
        ("my laptop has 16gb and runs ubuntu", "my laptop runs fedora", "ubuntu", "fedora"),
        ("i have a dog and a cat", "i have two dogs", "a dog", "two dogs"),
        ("i dont have a car and i cycle", "i have a car now", "dont ", ""),
        ("my rent is £900 a month", "950", "900", "950"),
        (PILLS, "ramipril is 10mg now", "5mg", "10mg"),
        (PILLS, "the statin is 40", "20mg", "40mg"),
        (FEES, "the allotment is 60 now", "45", "60"),
        (FEES, "allotment is £60 a year", "45", "£60"),
        (LATHE, "brass is 1500", "1200", "1500"),
        (LATHE, "steel is 500 rpm", "600", "500"),
        (TRIP, "whitby is in september", "august", "september"),
        ("i paid 400 for the van in 2019", "the van was 450", "400", "450"),
        ("i use 10w40 oil in the van", "the oil is 5w30", "10w40", "5w30"),
        ("we fly to malaga on 14th june", "malaga is on 21st june", "14th", "21st"),
        ("i set the boiler to 60 and the lounge to 19", "the lounge is 21", "19", "21"),
        (
            "i see the vet on monday at 3pm",
            "vet is friday at 9am",
            "monday at 3pm",
            "friday at 9am",
        ),
        ("我住在北京。", "我住在上海。", "北京", "上海"),
    ],
)
def test_a_correction_changes_its_own_fact(text, words, old, new):
    assert amended(text, words).sure == text.replace(old, new)


@pytest.mark.parametrize(
    ("text", "words", "meant"),
    [
        (HOME, "york", "i live in york with two dogs and work nights"),
        (FAMILY, "leo is my nephew", FAMILY.replace("my son is leo", "leo is my nephew")),
        ("my best film is lord of the rings", "my best film is alien", "my best film is alien"),
        ("my tea is fish and chips", "my tea is curry", "my tea is curry"),
        ("my car is a red fiesta", "its blue", "my car is a blue fiesta"),
        ("i was born in 1979 in hull", "i was born in york", "i was born in 1979 in york"),
        ("i hate kale but love chilli", "i love kale", "i love kale but love chilli"),
        ("pat has a dog called milo", "pats dog is called otis", "pats dog is called otis"),
        ("my son is six and works hard", "i work days", "i work days"),
        (PILLS, "ramipril is at night", PILLS.replace("in the morning", "at night")),
        (PILLS, "ramipril went up to 10mg", PILLS.replace("5mg", "10mg")),
        (FEES, "the allotment is 5 a month", f"{FEES}, the allotment is 5 a month"),
        (TRIP, "whitby was cancelled", "whitby was cancelled"),
        (TRIP, "the caravan is a swift", f"{TRIP}, the caravan is a swift"),
        ("i walk rex 2 miles a day", "rex is 4", "i walk rex 2 miles a day, rex is 4"),
        ("i paid 1800 for the van in 2019", "van was 2000", "i paid 2000 for the van in 2019"),
        ("i pay 45 for gas 30 for water", "water is 35", "i pay 45 for gas 35 for water"),
        ("Ich wohne in Ulm mit Hunden", "Ich wohne in Bonn", "Ich wohne in Bonn mit Hunden"),
    ],
)
def test_where_the_words_do_not_settle_it_what_was_meant_is_among_the_choices(text, words, meant):
    wordings = amended(text, words)
    assert wordings.sure is None
    assert meant in wordings.texts


@pytest.mark.parametrize(
    ("text", "named", "rest", "is_sure"),
    [
        (FAMILY, "my wife", "my son is leo and my old boss is greta", True),
        (FAMILY, "leo", "my wife is ana and my old boss is greta", True),
        ("I keep bees. My dog is called Rex.", "rex", "I keep bees.", True),
        ("I keep bees, hens and a goat.", "hens", "I keep bees and a goat.", True),
        ("My greenhouse pump runs on 12 volts.", "pump", "", True),
        ("i sneeze whenever i mow and i own a cat", "sneeze", "i own a cat", True),
        (HOME, "work nights", "i live in leeds with two dogs", True),
        (HOME, "dogs", "i live in leeds and work nights", False),
        (HOME, "leeds", "i live with two dogs and work nights", False),
        ("i have a dog and two cats", "dog", "i have two cats", False),
        ("i take iron for anaemia and zinc for colds", "iron", "i take zinc for colds", False),
        ("i work at asda in leeds", "leeds", "i work at asda", False),
        ("my wife is ana leo is my son", "ana", "leo is my son", False),
        (
            "bought a kayak sold the van started judo",
            "judo",
            "bought a kayak sold the van started",
            False,
        ),
    ],
)
def test_a_fact_comes_away_alone_or_is_asked_about(text, named, rest, is_sure):
    wordings = omissions.without(text, named)
    assert (wordings.texts[0], wordings.is_sure) == (rest, is_sure)


@pytest.mark.parametrize(
    ("gone", "named", "rest"),
    [
        ("got diagnosed with gout last week bit embarrassing also", "gout", "ordered new tyres"),
        ("im on 3 points for speeding", "the speeding thing", "the van needs a new clutch"),
        ("lost 500 on the horses", "horses", "mot is due friday"),
        ("owe dave 200 quid", "200 quid", "boiler service is due in march need to get milk"),
    ],
)
def test_in_a_run_on_one_choice_keeps_just_the_other_facts(gone, named, rest):
    wordings = omissions.without(f"{gone} {rest}", named)
    assert wordings.sure is None
    assert rest in wordings.texts


@pytest.mark.parametrize("between", ["", " and", " on mondays and"])
def test_no_choice_keeps_the_small_words_that_led_to_what_went(between):
    text = f"my wife sue works at the library{between} teaches piano on fridays"
    rests = omissions.without(text, "library").texts
    assert rests[0] == text.replace(" at the library", "")
    assert not any("at the" in rest for rest in rests)


def test_a_word_that_stands_in_two_facts_takes_both_only_if_all_are_meant():
    text = "i voted early and my wife voted late and my son is leo"
    wordings = omissions.without(text, "how i voted")
    assert wordings.sure is None
    assert "my wife voted late and my son is leo" in wordings.texts
    assert omissions.without(text, "voted", every=True).sure == "my son is leo"


def test_what_was_left_out_is_a_whole_part_even_where_its_neighbours_open_alike():
    text = "my cat is tom, my dog is rex, my hen is dot"
    ((start, end),) = omissions.left_out(text, "my cat is tom, my hen is dot")
    assert text[start:end] == "my dog is rex"


WORDS = "i my is and with , . not dont it its 12 may dog leeds live now the what do ? [erased] 京 -"
TALK = st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join)


@given(TALK, TALK, TALK)
def test_any_words_are_read_and_forgetting_never_adds_one(text, old, new):
    assert all(reworded(text, old, new.strip() or "x").texts)
    for rest in omissions.without(text, old).texts:
        assert omissions.left_out(text, rest) is not None
