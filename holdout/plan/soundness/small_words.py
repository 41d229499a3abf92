"""The small words of English, by what they do in a sentence."""

from holdout.plan.tokens import Token


def _words(words: str) -> frozenset[str]:
    """Small words are matched as they are written: "back" is one, and "backed" is not."""
    return frozenset(words.split())


ADVERBS = _words(
    "not never cannot already still only just again once twice ever even later afterwards first newly"
    " exactly recently then now each all both longer immediately directly previously originally successfully"
    " beforehand respectively"
)
POSSESSIVES = _words("its their his my our your")
DETERMINERS = POSSESSIVES | _words(
    "her theirs this that these those 's each every any some no another other own same several many more"
    " whole first second last next new different"
)
PARTICLES = _words("up out off back down away through home")
PREPOSITIONS = _words(
    "of to in on at for from by via as with without into onto under over above below about than after"
    " before through between among against inside outside within past using like behind per"
)
OPENERS = _words("if once after while whether though although whatever whoever however")
RELATIVES = _words("that which who whose where what")
SUBJECTS = _words("i we you they he she it there someone somebody anyone nobody")
HELPERS = _words("is are was were be been has have had can")
BEFORE_TO = _words("try tries tried able attempts wants needs")
NO_NOUNS = ADVERBS | PARTICLES | PREPOSITIONS | OPENERS | RELATIVES | HELPERS
SMALL_WORDS = NO_NOUNS | DETERMINERS | SUBJECTS


def written(token: Token) -> str:
    return token.text.lower() if token.kind in ("word", "mark") else ""


def has_an_article(token: Token) -> bool:
    return not {"a", "an", "the"}.isdisjoint(token.after)
