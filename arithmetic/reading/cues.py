"""The neighbouring words that decide what a numeral is."""


def words(listed: str) -> frozenset[str]:
    """A set of words, from one string."""
    return frozenset(listed.split())


INDEFINITE_ARTICLES = words("a an")
ARTICLES = words("a an the")
POSSESSIVES = words("my your his her its our their")
DETERMINERS = ARTICLES | POSSESSIVES | words("this that these those each every another")
FUNCTION_WORDS = DETERMINERS | words(
    "i you he she it we they him them us me there who whom whose which what when where how why "
    "and or but so if then than as because while not of in on at to for from with without by "
    "into onto over under after before about between during per up down out off away is are was "
    "were be been am has have had do does did will would can could may might must shall should "
    "later earlier ago again too also only"
)
VAGUE = words("few several many some couple")

CURRENCY_SIGNS = frozenset("$€£¥₹¢")
CURRENCY_WORDS = words(
    "dollar dollars cent cents buck bucks euro euros pence rupee rupees yen yuan peso pesos "
    "usd eur gbp"
)
COINS = words("coin coins penny pennies nickel nickels dime dimes piggy money change")
TIME_UNITS = words(
    "second seconds minute minutes hour hours day days week weeks month months year years "
    "decade decades century centuries"
)
MEASURES = words(
    "inch inches foot feet yard yards mile miles meter meters metre metres pound pounds ounce "
    "ounces cup cups teaspoon tablespoon gallon gallons liter litre acre acres ton tons turn full"
)
MONTHS = words(
    "january february march april may june july august september october november december"
)


def is_content_word(word: str) -> bool:
    """Whether a token could be a noun, adjective or main verb."""
    return word.isalpha() and word not in FUNCTION_WORDS


def looks_plural(word: str) -> bool:
    """Whether a token has the shape of a plural noun."""
    irregular = word in ("people", "children", "men", "women", "feet")
    return irregular or (is_content_word(word) and word.endswith("s") and len(word) > 3)
