"""The headings that we know. They are hints: a column is also recognised by what it holds."""

import re
import unicodedata


def plain(cell: str) -> str:
    """With its case, accents, spaces and punctuation taken out."""
    return "".join(c for c in unicodedata.normalize("NFKD", cell[:100].casefold()) if c.isalnum())


def _words(pattern: str) -> re.Pattern[str]:
    parts = unicodedata.normalize("NFKD", pattern)
    return re.compile("".join(char for char in parts if not unicodedata.combining(char)))


ADDRESS = _words(
    r"(your|players?|members?|contact|primary|work|home|adresse|adres|direcciónde|indirizzo)?"
    r"(e?mail|courriel|correo(electrónico)?|epost|sähköposti|(электронная|эл)?почта"
    r"|メール(アドレス)?|이메일|(电子)?邮[箱件])"
    r"(s|id|addr|address(es)?|adres(se?)?|1|1value)?(required)?"
)
WEAK_ADDRESS = _words(r"address(es)?|adresse|contact")
MENTIONS_MAIL = re.compile(r"(?<![\w.-])(?<!no )e-?mails?\b(?![.-]\w)", re.I)  # “Your email?”
TOTAL = _words(r"(grand)?(totals?|sum|summe|count)\d*")

WHOLE_NAME = _words(
    r"(whatis)?(your|full|real|display|players?|members?)?names?|players?|members?|participant"
    r"|person|nombre|nome|naam|namn|navn|nimi|spieler|joueur|имя|名前|氏名|姓名|이름"
)
FIRST_NAME = _words(r"(your)?(first|given|fore)(name)?|vorname|prénom|voornaam|imię")
LAST_NAME = _words(
    r"(your)?(last|family|sur)(name)?|nachname|nom|apellidos?|cognome|sobrenome|achternaam"
    r"|nazwisko|фамилия"
)
NICKNAME = _words(r"nick(name)?|username|handle")
MENTIONS_NAME = _words(r".*(name|callyou).*")
NOT_A_NAME = _words(
    r".*(team|club|group|deck|game|parent|guardian|company|organi[sz]ation|file|note|comment|remark"
    r"|paid|status|city|town|country|role|division|level|label|type).*"
)
ZONE = _words(r"zone|tz|.*(timezone|zeitzone|fuseau|zonahoraria|fusoh?orario|tijdzone).*")
