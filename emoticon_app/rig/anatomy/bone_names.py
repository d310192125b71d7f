"""What a bone's name suggests, through any prefix or suffix and in the languages that rigs are made in."""

import re
import unicodedata

# Whole words of the name, and then what may stand anywhere in a name that has no spaces to go by.
_WORDS = {
    "head": ("head kopf tete cabeza cabeca testa hoofd glowa golova голова atama kafa", "頭 头 머리"),
    "neck": ("neck necktwist hals nacken cou cuello pescoco collo nek szyja шея kubi boyun", "首 脖 颈 頸 목"),
    "jaw": (
        "jaw jawroot lowerjaw mandible kiefer unterkiefer machoire mandibula mascella kaak челюсть",
        "顎 あご 下巴 턱",
    ),
    "eye": ("eye eyeball faceeye auge oeil ojo olho occhio oog oko глаз", "目 眼 눈"),
}
_HELPERS = (
    "end top tip nub target aim look ik pole ctrl lid eyelid lash eyelash brow eyebrow blink upper light highlight"
    " socket corner inner outer hair band lace wear phone"
)
_HELPER_SIGNS = "先 両 手 足 乳 帽 髪 瞼"
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+")


def role_of(name: str) -> str | None:
    """head, neck, jaw or eye."""
    name = name[-200:].rpartition(":")[2]
    bare = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    words = {
        re.sub(r"^(left|right|l|r)(?=eye)|(?<=eye)(left|right|l|r)$", "", each.lower()) for each in _WORD.findall(bare)
    }
    if words.intersection(_HELPERS.split()) or any(sign in name for sign in _HELPER_SIGNS.split()):
        return None
    # The narrowest part wins, as in `Head_Eye_L`.
    for role in ("eye", "jaw", "neck", "head"):
        whole, anywhere = _WORDS[role]
        if words.intersection(whole.split()) or any(sign in name for sign in anywhere.split()):
            return role
    return None
