"""Pairs of nouns, model-labelled. `a/b` is a pair, and `_` is a space within a noun."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundo.relations.lexicon import general_noun, kind_of, may_be, noun_class, noun_classes


def nouns(text):
    return text.split()


def pairs(text):
    return [tuple(pair.replace("_", " ").split("/")) for pair in text.split()]


KINDS = pairs("""
    tulip/flower boy/child child/person girl/kid tomato/vegetable chicken/animal brownie/dessert
    rose/plant oak/tree puppy/dog puppy/animal dog/pet trout/fish bee/insect spider/bug owl/bird
    apple/fruit apple/food carrot/veggie cashew/nut lemonade/drink lollipop/candy muffin/pastry
    bus/vehicle canoe/boat sofa/furniture sock/clothing sneaker/shoe doll/toy hammer/tool
    flute/instrument novel/book dime/coin dime/money jar/container necklace/jewelry mom/parent
    sister/sibling aunt/relative nurse/worker teacher/adult woman/adult pupil/person pebble/stone
    triangle/shape bakery/shop kitchen/room monday/day
    azalea/plant aspen/tree halibut/fish wren/bird lemur/mammal lemur/animal
    aphid/insect aphid/bug viper/reptile collie/dog persimmon/fruit artichoke/vegetable
    parsnip/food oboe/instrument chisel/tool parka/clothing ambulance/vehicle
    dentist/person astronaut/person stepmother/parent schoolboy/boy schoolgirl/child
    poodle/canine salmon/vertebrate cheddar/cheese macaroon/cookie
    fig_tart/dessert toy_boat/boat school_bus/vehicle
""")
SYNONYMS = pairs("""
    picture/photo pic/photo kid/child mom/mother bike/bicycle donut/doughnut rock/stone
    shell/seashell movie/film couch/sofa store/shop student/pupil bunny/rabbit gift/present
    pail/bucket plane/airplane people/person test/exam attorney/lawyer zorble/zorble
""")
NOT_KINDS = pairs("""
    girl/student flower/tulip child/boy person/animal girl/woman girl/adult car/container
    spoon/container cookie/cake pancake/cake tomato/fruit chicken/meat chicken/food bat/animal
    friend/child student/child player/boy apple/tree apple/plant lion/cat wolf/dog whale/fish
    spider/insect toy_boat/vehicle gummy_bear/animal teddy_bear/animal sea_lion/lion hot_dog/dog
    pineapple/apple bicycle/car bus/car zorble/animal pencil/pen ship/car notebook/book
    calf/adult butterfly/fly peanut_butter/butter dentist/child bird/pet guinea_pig/pig
""")
OVERLAPPING = pairs("""
    girl/student friend/player cupcake/treat apple/item zorble/thing zorble/fruit zorble/animal
    boy/camper woman/teacher guest/adult customer/man child/passenger student/member kid/son
    dentist/woman astronaut/friend worker/volunteer doll/gift book/prize apple/snack pear/dessert
    ball/toy car/toy parrot/pet lizard/pet flour/ingredient pencil/supply balloon/decoration
    bat/animal bat/equipment chicken/meat chicken/food fish/food mug/cup glass/cup pack/box
    carton/package hat/cap coat/jacket problem/question game/match song/track picture/drawing
    painting/picture page/sheet house/home trip/visit cookie/biscuit chocolate/sweet rock/pebble
    dollar/money dollar/dime cent/nickel dollar/bill hour/minute mile/foot year/day
    cantelope/cantaloupe snowball/ball toy_boat/toy toy_boat/boat pet/mammal
    male/duck puppy/baby seat/chair gift/prize tomato/plant tomato/fruit book/copy letter/mail
    worm/bug cake/pastry crate/container goal/point appointment/meeting memo/letter satchel/bag
    tree/seedling bread/loaf cow/cattle sweater/garment water/liquid folk/person
    gardenia/flower gummy_worm/candy stuffed_lion/toy sled/toy basketball/sport okra/vegetable
    knife/tool tick/bug turtle/hatchling win/game seed/plant short/clothes
    cub/bear joey/kangaroo calf/whale pup/seal pup/dog chick/penguin chick/hen nickel/change
    sedan/ride pasture/field clip/video sum/problem
""")
DIFFERENT = pairs("""
    apple/orange boy/girl cat/dog pencil/crayon adult/child rose/orchid man/woman boy/woman
    girl/adult brother/sister mother/father student/teacher son/daughter cookie/cake cookie/candy
    cake/pie tomato/potato fruit/vegetable apple/vegetable carrot/fruit duck/goose cow/sheep
    lion/tiger lion/cat bird/fish bird/nest bee/flower ant/spider car/truck car/bicycle bus/car
    shirt/pants shirt/sweater sock/shoe pen/pencil book/magazine book/movie book/page table/chair
    box/apple bag/marble box/bag bottle/can dime/nickel penny/quarter dollar/apple hour/mile
    dollar/hour student/book person/dog child/cookie friend/marble marble/card sticker/stamp
    balloon/ball pineapple/apple baseball/basketball game/ticket tree/flower tree/bush
    zorble/apple zorble/quindle lemur/wren halibut/trout gardenia/tulip oboe/chisel parsnip/carrot
    persimmon/plum dentist/tooth snack/pencil pet/book toy/apple flower/vase egg/chicken
    milk/juice flour/sugar water/milk doll/action_figure song/picture day/page shell/starfish
    pet/toy schoolboy/girl passenger/bus wheel/car leg/dog
""")
CLASSES = pairs("""
    teacher/person dentist/person kid/person people/person dog/animal lemur/animal bat/animal
    oak/plant fern/plant bread/food persimmon/food milk/food water/substance sand/substance
    gasoline/substance hammer/artifact kettle/artifact box/container basket/container bus/vehicle
    sled/vehicle park/place kitchen/place store/place meadow/place harbor/place team/group
    herd/group company/organization school/organization hour/time week/time time/time party/event
    game/event parade/event dollar/money salary/money money/money pension/money weight/attribute
    height/attribute speed/attribute fig_tart/food
""")
NOT_CLASSES = pairs("""
    dog/person tiger/person person/animal apple/plant apple/substance car/container time/money
    weight/artifact rose/person table/group pencil/food zorble/person marble/person book/place
    cookie/person shark/person plant/place hour/money
""")


def failing(relation, cases, expected):
    return [case for case in cases if relation(*case) is not expected]


def test_a_kind_is_one_of_its_general_noun_and_not_the_reverse():
    assert failing(kind_of, KINDS, True) == []
    assert failing(kind_of, [pair[::-1] for pair in KINDS], False) == []


def test_synonyms_are_kinds_of_each_other():
    assert failing(kind_of, SYNONYMS + [pair[::-1] for pair in SYNONYMS], True) == []


def test_what_is_not_sure_is_not_a_kind():
    assert failing(kind_of, NOT_KINDS, False) == []


def test_nouns_that_could_name_the_same_things():
    assert failing(may_be, OVERLAPPING + KINDS + SYNONYMS, True) == []


def test_nouns_that_surely_differ():
    assert failing(may_be, DIFFERENT, False) == []


def test_noun_classes():
    assert failing(noun_class, CLASSES, True) == []
    assert failing(noun_class, NOT_CLASSES, False) == []


@pytest.mark.parametrize(
    "noun", nouns("item thing fruit animal pet toy flower vehicle people coin")
)
def test_general_nouns(noun):
    assert general_noun(noun)


@pytest.mark.parametrize("noun", nouns("apple tulip pencil dime boy lemur zorble"))
def test_specific_nouns(noun):
    assert not general_noun(noun)


NOUNS = st.sampled_from(sorted({n for p in KINDS + OVERLAPPING + DIFFERENT for n in p}))
ANY_TEXT = NOUNS | st.text(max_size=12) | st.sampled_from(["dog.1", "", " ", "-"])


@settings(derandomize=True, max_examples=500, deadline=None)
@given(ANY_TEXT, ANY_TEXT)
def test_may_be_is_reflexive_and_symmetric_and_follows_from_kind_of(a, b):
    assert may_be(a, a)
    assert may_be(a, b) == may_be(b, a)
    assert may_be(a, b) or not kind_of(a, b)


def test_an_unknown_noun_has_no_class():
    assert noun_classes("zorble") == noun_classes("dog.1") == ()
