"""The words that people put around a move, which tell a sentence from a command."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# No command has these, unless a card or a player is called so.
CONVERSATIONAL = _words(
    """
    about again am apologies are been but by call could day did do does everyone folks fun good
    great guys had has have he her here him his how i id if ill im is it its ive know later love
    luck me news nice not our posted really regards safe she should so soon sorry that thats their
    them there they this time today tomorrow tonight touch us very was we week weekend well were
    what when why will wishes would you your youre yours
    """
)
# What may follow a command that takes nothing: "start the game now, please".
POLITE = _words(
    """a all back game gladly i im in invitation invite it list me my now our please pls seat table
    thank thanks the this thx us you"""
)
# Everyday openings that are also the start of a verb, or a slip away from one.
NOT_SLIPS = _words(
    "and as at be dear ex go ha hello hey hi in no oh ok on or ps re see stay up way"
)
FILLERS = frozenset({"a", "an", "card", "my", "of", "please", "the", "to"})

SIGN_OFF = re.compile(
    r"(?:(?:many |best |kind |warm |all the )?(?:thanks|thank you|thx|ta|regards|wishes|best)"
    r"|cheers|love|yours|sincerely|bye|good luck|have fun|gl|gg|ciao|merci|danke|gracias)\b",
    re.I,
)
# A list's bullet, an opening quotation mark, or the stars of bold text.
DECORATION = re.compile(r"(?:\d{1,3}[.)] |\W|_)*+")
# "Hi Sam, discard …", "OK, I'll pass …", "My move: …"
LEAD_IN = re.compile(
    r"(?:(?:hi|hello|hey|dear)(?: \w+)? ?[,!:.–—-]+ *"
    r"|(?:ok|okay|alright|right|well(?! done)|so|then|and|now|please|sorry|thanks)\b[ ,!:.–—-]*"
    r"|(?:my )?(?:move|turn)(?: is|:) +"
    r"|(?:i(?:['’]ll| will|['’]d like to| want to|(?:['’]m| am) going to)?|let['’]s) +){1,4}",
    re.I,
)
# A whole sentence that means "yes", as "I'm in a meeting" does not.
IM_IN = re.compile(
    rf"(?:{LEAD_IN.pattern})?(?:i['’]?m|i am|count me) in(?:,? (?:too|please|thanks|thank you))*"
    r"(?:\.|!*)(?: ?(?::-?\)|[\U0001f300-\U0001faff]+))?",
    re.I,
)
# "discard … (sorry, Ben)", "discard … -- Ada"
ASIDE = re.compile(r" (?:\([^()]*\)\W*|-- [^\W\d]+)$")
QUESTION = re.compile("[?¿？؟]")
# In a line above a move or in brackets after it, these make the move unsure.
HEDGE = re.compile(
    r"\b(?:if|unless|maybe|not|never|don['’]?t|wenn|falls|nicht|si|sauf|se|если)\b", re.I
)
SECOND_THOUGHTS = re.compile(
    r"(?:(?:no|oh|oops|sorry|actually)\W+){0,3}"
    r"(?:wait(?: ?[,.!:]|$)|(?:ignore|scratch|cancel|forget) (?:that|this)\b"
    r"|never ?mind\W*$|I meant\b)|(?:no|oops)\W+wait\b|actually\W+no\b|on second thoughts?\b",
    re.I,
)
