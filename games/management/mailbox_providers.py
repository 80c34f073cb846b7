"""The common mailbox providers: their servers, what password they want, and which are no use."""

import re
from dataclasses import dataclass

_ANOTHER = "Use a mailbox elsewhere, such as a new one at Gmail. Players can keep theirs."


@dataclass(frozen=True)
class Provider:
    name: str
    domains: str  # a pattern for the domains of its addresses and of its servers
    smtp: str = ""
    imap: str = ""
    plus_addressing: bool = False
    password_advice: str = ""
    why_unusable: str = ""
    spaces_out_passwords: bool = False  # shows them in groups, and the spaces get copied
    hides_mail_to_itself: bool = False


_APP_PASSWORD = "It wants an app password, made in the account's security settings."
_GMX = "Allow IMAP in its settings. With two-factor sign-in, it wants an app password."
_TWO_FACTOR = "With two-factor sign-in, it wants an app password."

PROVIDERS = {
    "gmail": Provider(
        "Gmail",
        r"(gmail|googlemail)\.com",
        "smtp.gmail.com",
        "imap.gmail.com",
        plus_addressing=True,
        password_advice=f"{_APP_PASSWORD} Turn on 2-Step Verification first.",
        spaces_out_passwords=True,
        hides_mail_to_itself=True,
    ),
    "fastmail": Provider(
        "Fastmail",
        r"fastmail\.(com|fm)",
        "smtp.fastmail.com",
        "imap.fastmail.com",
        plus_addressing=True,
        password_advice=f"{_APP_PASSWORD} Your plan must include IMAP.",
    ),
    "icloud": Provider(
        "iCloud",
        r"(icloud|me|mac)\.com",
        "smtp.mail.me.com",
        "imap.mail.me.com",
        plus_addressing=True,
        password_advice=_APP_PASSWORD,
    ),
    "yahoo": Provider(
        "Yahoo",
        r"yahoo\.(com|co\.uk|com\.au|ca|de|es|fr|it)|(ymail|rocketmail)\.com",
        "smtp.mail.yahoo.com",
        "imap.mail.yahoo.com",
        password_advice=_APP_PASSWORD,
    ),
    "aol": Provider(
        "AOL", r"aol\.com", "smtp.aol.com", "imap.aol.com", password_advice=_APP_PASSWORD
    ),
    "gmx": Provider(
        "GMX", r"gmx\.(com|us|net|de|at|ch)", "mail.gmx.com", "imap.gmx.com", password_advice=_GMX
    ),
    "zoho": Provider(
        "Zoho",
        r"zoho(mail)?\.com",
        "smtp.zoho.com",
        "imap.zoho.com",
        password_advice=f"Your plan must include IMAP, and have it on. {_TWO_FACTOR}",
    ),
    "posteo": Provider(
        "Posteo",
        r"posteo\.(de|net|org|eu)",
        "posteo.de",
        "posteo.de",
        plus_addressing=True,
        password_advice="Give the mailbox's password, or an app password if you have made one.",
    ),
    "mailbox.org": Provider(
        "mailbox.org",
        r"mailbox\.org",
        "smtp.mailbox.org:465",
        "imap.mailbox.org",
        password_advice=f"Use the account's main address. {_TWO_FACTOR}",
    ),
    "outlook": Provider(
        "Outlook.com",
        r"(outlook|hotmail|live)\.(com|(com?\.)?[a-z]{2})|(msn|office365|onmicrosoft)\.com",
        why_unusable=(
            "Outlook.com, Hotmail and Microsoft 365 take only OAuth, which Turnpost does not "
            f"speak, so no password of any kind will work. {_ANOTHER}"
        ),
    ),
    "proton": Provider(
        "Proton Mail",
        r"(proton|pm)\.me|protonmail\.(com|ch)",
        why_unusable=(
            "Proton Mail has no IMAP server. It can be read only through its paid Bridge, "
            f"running on this machine and named as both servers. {_ANOTHER}"
        ),
    ),
    "tuta": Provider(
        "Tuta",
        r"tuta\.(com|io)|tutanota\.(com|de)|tutamail\.com",
        why_unusable=f"Tuta has neither IMAP nor SMTP. {_ANOTHER}",
    ),
    "hey": Provider("HEY", r"hey\.com", why_unusable=f"HEY has neither IMAP nor SMTP. {_ANOTHER}"),
}
UNKNOWN = Provider("", "", password_advice="Many mailboxes want an app password, not your own.")


def provider_of(*names: str) -> Provider:
    """Of the first of these addresses or host names that has a known one."""
    for name in names:
        for provider in PROVIDERS.values():
            if re.fullmatch(rf"(.*[.@])?({provider.domains})", name.lower()):
                return provider
    return UNKNOWN
