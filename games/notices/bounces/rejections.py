"""Why a mail server rejected a mail, judged from its reply code and its words. Pure."""

import re
from enum import StrEnum

LONGEST_REPLY = 8000  # characters; the rest is not read


class Cause(StrEnum):
    DEAD = "dead"  # no such mailbox or domain: the only cause that may suppress an address
    TEMPORARY = "temporary"  # a full or disabled mailbox, or a server in trouble
    BLOCKED = "blocked"  # a spam filter, or a policy of the recipient's server
    OUR_ACCOUNT = "our account"  # our login, sender address, quota or right to relay
    UNKNOWN = "unknown"


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases)})")


_CODE = re.compile(r"(?<![\w.:=\[/-])([45][0-7]\d)(?=[ :-]|$)(?! (?:bytes|minutes|seconds))")
_STATUS = re.compile(r"(?<![\w.])([45])\.([0-7]\.\d{1,3})(?!\.?\d)")  # RFC 3463
# An address, a link or a host's name can hold any word, as in spam-lover@blocked.example.
_NAME = re.compile(r"@|://|[a-z0-9]\.[a-z]{2}")

_BOX = r"(?:user(?: ?name|id)?|mailbox|recipient|address(?:ee)?|account|alias|e-?mail|rcpt)s?"
_OURS = _any_of(
    r"(?:outgoing|outbound) (?:e-?mail|mail|messages?|smtp)",
    r"(?:sender|from|envelope from|return.path)(?:'s)? (?:e-?mail )?(?:address|domain|verif|ident)",
    r"(?:invalid|unknown|bad|unverified|unauthenticated|unauthori[sz]ed|of|for) (?:the )?sender",
    r"sender (?:\* )?(?:is |was )?(?:not|rejected|refused|denied|unknown|invalid|does)",
    r"(?:after|reply to|command:?) (?:pipelined )?mail\b",
    r"(?:send(?:ing)?|relay|submission|daily|hourly|monthly) (?:\w+ ){0,2}(?:limit|quota)",
    r"sending (?:\w+ ){0,4}(?:paused|suspended|disabled)",
    r"max(?:imum)? (?:\w+ ){0,3}per (?:hour|day)",
    r"your (?:\w+ )?(?:account|mailbox|domain|plan|subscription) (?:is|has|was)\b",
    r"(?:not|isn't) (?:permitted|allowed|authori[sz]ed) to (?:send|relay)",
    r"relay(?:ing)? (?:access |is |mail to \* is )?(?:denied|not|prohibited|refused|disallowed)",
    r"(?:unable to|not|no|cannot|won't) relay(?:ing)?\b",
    r"(?:smtp )?auth(?:entication)? (?:is )?(?:required|needed|unsuccessful)",
    r"(?:please|must|not) (?:be )?(?:authenticate|log ?in|logged in|issue a starttls)",
    r"(?:not owned by|not verified|unsigned|sandbox|credits|rcpthosts)",
)
_BLOCK = _any_of(
    r"\w*spam|junk|ube\b|uce\b|unsolicited|bulk|abus|phish|virus|malware|reputation",
    r"(?:black|block|deny|ban) ?-?list|blocked|banned|\w*rbl\b|dnsbl|listed (?:at|in|on|by) \*",
    r"polic(?:y|ies)|dmarc|dkim|spf\b|reverse (?:dns|lookup|hostname)|rdns|ptr\b|helo\b|ehlo\b",
    r"client host|(?:your|invalid|dynamic|sending) ip\b|content (?:rejected|filter)|filtered",
    r"(?:not have|no) permission",
)
_NO_ROOM = _any_of(
    r"(?:mail ?box|inbox|folder|disk|account) (?:\* )?(?:is )?full",
    r"(?:over ?)?quota|storage|(?:disk|enough) space|too (?:large|big)|size (?:limit|exceeds)",
)
_LATER = _any_of(
    r"(?:re)?try (?:again )?later|try again in|temporar|gr[ae]ylist|deferred|rate.?limit|too many",
    r"at a rate|timed? ?out|(?:message|envelope) expired|queue too long|multiple retries",
    r"currently unavailable|connection refused|servfail|name server reply",
)
# Its owner can bring such a mailbox back, by signing in or paying.
_DISABLED = _any_of(r"disabled|suspended|inactive|deactivated|frozen|locked|discontinued")
_NO_MAILBOX = _any_of(
    rf"no such (?:local |e-?mail )?(?:{_BOX}|person)",
    rf"(?:unknown|invalid|non-?existent|unrouteable|unroutable) (?:\w+ ){{0,2}}{_BOX}\b(?! error)",
    rf"{_BOX}:? (?:\* |name |address )?(?:is |was )?(?:unknown|not known|invalid|not ?found)",
    rf"(?:{_BOX}|\*) (?:\w+ ){{0,5}}(?:does ?n[o']t|no longer) exist",
    rf"{_BOX} (?:\w+ ){{0,4}}(?:could ?n[o']t|cannot|can't) be found",
    rf"(?:not a valid|no valid|bad destination) (?:e-?mail )?{_BOX}|no mailbox|unknown local.part",
    r"not listed in (?:\S+ ){1,5}(?:directory|address book)|recipnotfound|recipientnotfound",
    r"5\.4\.1 (?:\* )?recipient address rejected: access denied",  # Microsoft 365's directory
    r"not our customer|wasn't found at",
    r"(?:destinataire|utilisateur|adresse) (?:invalide|inconnu)|(?:usuario|utente) (?:desc|scon)",
    r"(?:benutzer|empfänger) (?:ist )?unbekannt|unbekannter (?:benutzer|empfänger)",
)
_NO_DOMAIN = _any_of(
    r"(?:host|domain)(?: name)?:? (?:\* )?(?:is )?(?:unknown|not found|does ?n[o']t exist)",
    r"(?:unknown|no such|non-?existent|unrouteable|invalid) (?:mail )?(?:host|domain)",
    r"(?:could ?n[o']t|unable to) find any host|domain \* could ?n[o']t be found",
    r"nxdomain|null ?mx|no mx\b",
)
_NO_ACCOUNT = _any_of(r"does ?n[o']t have an? \S+ account")  # Yahoo, which says so after DATA
# RFC 5321's own words for 550. Outlook.com and GMX say no more than this of an unknown user.
_UNAVAILABLE = _any_of(r"mailbox (?:is )?(?:unavailable|not available)")
_AFTER_DATA = _any_of(
    r"(?:after|reply to) (?:end of )?data|smtp command:? data",
    r"other mail system problem",  # Cisco's gateways; at RCPT they say "unknown address error"
)

_BAD_ADDRESS = {"1.1", "1.2", "1.3", "1.6", "1.10", "1.351", "4.4", "4.310"}
_BAD_SENDER = {"1.7", "1.8", "1.90", "7.8", "7.27", "7.60"}
_LOGIN_CODES = (530, 534, 535, 538)


def cause_of(code: int | None, text: str, *, after_data: bool = False) -> Cause:
    """With no `code`, the one in the text counts. Any other explanation outranks a dead address."""
    text = text[:LONGEST_REPLY].lower().replace("’", "'")
    words = " ".join("*" if _is_name(word) else word for word in text.split())
    statuses = _STATUS.findall(text)
    details = {detail for _, detail in statuses}
    if code is None and (quoted := _CODE.search(words)):
        code = int(quoted[1])
    transient = (code or 500) < 500 or any(kind == "4" for kind, _ in statuses)

    if code in _LOGIN_CODES or details & _BAD_SENDER or _OURS.search(words):
        return Cause.OUR_ACCOUNT
    if _BLOCK.search(words):
        return Cause.TEMPORARY if transient else Cause.BLOCKED
    if transient or details & {"2.2", "2.3"} or _NO_ROOM.search(words) or _LATER.search(words):
        return Cause.TEMPORARY
    if _NO_ACCOUNT.search(words):
        return Cause.DEAD
    if _DISABLED.search(words):
        return Cause.TEMPORARY
    by_policy = any(detail.startswith("7.") for detail in details)
    if details & _BAD_ADDRESS and not by_policy:
        return Cause.DEAD
    # A server that has taken the address, or gives its mailbox's state (X.2.x), knows that it
    # exists. "Unknown user" is then what its filter says.
    known = after_data or _AFTER_DATA.search(words) or any(d.startswith("2.") for d in details)
    if _NO_MAILBOX.search(words) or _NO_DOMAIN.search(words):
        return Cause.BLOCKED if known else Cause.DEAD
    if by_policy:
        return Cause.BLOCKED
    if "2.1" in details:
        return Cause.TEMPORARY
    if _UNAVAILABLE.search(words) and not known:
        return Cause.DEAD
    return Cause.UNKNOWN


def _is_name(word: str) -> bool:
    return bool(_NAME.search(word)) and "resolver.adr." not in word  # Exchange's own reasons
