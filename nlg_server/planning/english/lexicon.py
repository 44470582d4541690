"""The closed word classes of English, and the verbs whose behaviour the joins rely on."""

from nlg_server.realization import vocabulary
from nlg_server.realization.inflection import is_plural, singular, word_classes
from nlg_server.realization.vocabulary import word_set

PERSONAL_PRONOUNS = vocabulary.SUBJECT_PRONOUNS
OBJECT_PRONOUNS = word_set("me you him her it us them")
DETERMINERS = vocabulary.DETERMINERS | {"some"}
# "of" stays inside its noun phrase, and "off" with its verb.
PREPOSITIONS = (vocabulary.PREPOSITIONS - {"of", "off"}) | {"using"}
PARTICLES = word_set("up out off back away down")
VERBS_WITH_PARTICLE_IN = word_set("check clock come dine drop fill hand log move sign trade turn")
MODALS = vocabulary.MODALS
FORMS_OF_BE = word_set("am is are was were")
FORMS_OF_DO = word_set("do does did")
FORMS_OF_HAVE = word_set("have has had")
AUXILIARIES = MODALS | FORMS_OF_BE | FORMS_OF_DO | FORMS_OF_HAVE
WH_WORDS = word_set("how what when where which who whom whose why")
ADVERBIAL_QUESTIONS = frozenset(
    {"when", "where", "why", "how", "how early", "how late", "how long", "how soon"}
    | {f"{wh} {noun}" for wh in ("what", "which") for noun in ("time", "day", "date")}
)
CLAUSE_LINKS = WH_WORDS | word_set(
    "although and because but either except however if nor once or otherwise plus so than that "
    "then though unless whenever whether while yet"
)
QUANTIFIERS = word_set(
    "any anybody anyone anything each every everybody everyone everything some somebody someone "
    "something"
)
NEGATIVES = word_set("neither never no nobody none not nothing without")
# Their scope would spread over, or shrink from, whatever is joined to their clause.
SCOPED_WORDS = word_set(
    "again already also always anymore currently even instead just least maybe most now only "
    "perhaps please possibly probably still too usually well"
)
FUNCTION_WORDS = (
    PERSONAL_PRONOUNS
    | OBJECT_PRONOUNS
    | DETERMINERS
    | PREPOSITIONS
    | PARTICLES
    | AUXILIARIES
    | CLAUSE_LINKS
    | NEGATIVES
    | word_set("be been being many much of there")
)

# Verbs that take "to" and another verb. With the first kind the sentence still states a plan:
# "You want to leave at 9" and "You leave at 9" tell of the same event.
PLANNING_VERBS = word_set("go hope intend like look need plan prefer want wish")
CHAINING_VERBS = PLANNING_VERBS | word_set("agree ask choose decide expect have try")
WANTING_VERBS = word_set("book buy choose like need order prefer request reserve select want")
VERBS_OF_BOOKING = word_set("attend book order rent reserve see stay")
VERBS_OF_LISTING = WANTING_VERBS | word_set("add bring get have include pick rent take")
VERBS_OF_SETTING_OUT = word_set("depart drive fly go head leave ride travel")
MOTION_VERBS = VERBS_OF_SETTING_OUT | word_set("arrive come get return")
# What a customer does in person, and no bot does for them.
OWN_DOINGS = (MOTION_VERBS - {"return"}) | {"stay", "check in", "check out"}
# One-off events, as against states and habits: where you work is not where you want to work.
EVENT_VERBS = MOTION_VERBS | word_set(
    "attend book borrow bring buy check collect deliver deposit dine donate drop hire meet move "
    "order pay pick rent reserve schedule see send ship start stay transfer visit withdraw"
)
OPENERS = word_set(
    "all alright and cool done excellent fine good got great lovely noted now ok okay perfect "
    "right so sorry sounds sure thank thanks understood"
)
WORDS_FOR_MONEY = word_set("cash funds money")

_LIVING = word_set(
    "adult agent aunt baby bird boss boy brother candidate cat chef child client coach colleague "
    "companion contact crew daughter dog family friend girl group guest guide horse host husband "
    "kid kitten landlord lead man mechanic nurse parent party patient payee person pet pilot "
    "puppy rabbit recipient rep representative son spouse staff student team uncle vet wife woman"
)
_ENDINGS_OF_PEOPLE = ("er", "or", "ist", "ian", "ant", "ee", "man")
_THINGS_WITH_SUCH_ENDINGS = word_set(
    "answer beer boiler burger charger coffee computer container dinner fee letter list meter "
    "number offer order plant printer reminder restaurant router scooter server transfer voucher"
)


def is_thing(noun: str) -> bool:
    """Whether "it" or "they" can surely stand for this noun."""
    noun = singular(noun)
    if noun in _THINGS_WITH_SUCH_ENDINGS:
        return True
    if noun in _LIVING or noun.endswith(_ENDINGS_OF_PEOPLE):
        return False
    return "NOUN" in word_classes(noun)


def is_plural_noun(word: str) -> bool:
    return word not in FUNCTION_WORDS and is_plural(word)


def is_english_word(word: str) -> bool:
    stem = word.partition("'")[0]
    return stem in FUNCTION_WORDS or bool(word_classes(stem))
