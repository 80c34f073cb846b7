"""Other languages' words for the commonest moves.

Only whole forms that state or order a move are here. So a negation, a condition or a past tense
is always an unknown word, and a line with an unknown word is never played.
"""

from games.engine.parsing.words import folded


def _words(text: str) -> frozenset[str]:
    return frozenset(map(folded, text.split()))


def _table(**forms: str) -> dict[str, str]:
    return {form: word.rstrip("_") for word, text in forms.items() for form in _words(text)}


VERBS = _table(
    discard="""descarto descartar descarta abwerfen werfe wirf ablegen défausse défausser jette
        scarto scartare scarta afleggen weggooien gooi odrzucam odrzuć сбрасываю сбросить
        slänger kastar kaster
        を捨てる を捨てます 弃 弃掉 我弃掉""",
    pass_="paso pasar passo passar passare passe passer weitergeben gebe doorgeven передаю を渡す",
    trade="tausche tauschen échange échanger intercambio intercambiar scambio troco ruil",
    play="spiele spielen ausspielen joue jouer juego jugar gioco giocare jogo speel играю を出す",
    attack="""greife greift greifen angreifen attaque attaquent attaquer ataco ataca atacan atacar
        attacco attacca attaccano атакую атакует""",
    block="blocke blockt blocken bloque bloquer bloqueo bloquea blocco blocca блокирует",
)
LINKS = _table(
    with_="with mit avec con com met",
    and_="and und et y en",
    all="all everything allem allen tout tous todo todos tutto tutti tudo alles",
    left="left links gauche izquierda sinistra esquerda влево",
    right="right rechts droite derecha destra direita вправо",
)
SPEAKER = _words("i im am ich je yo io eu ik jag jeg ja я")
CHOOSING = _words("choose pick go elijo escojo wähle choisis scelgo escolho kies wybieram выбираю")
# Articles, the loose halves of verbs, and courtesies.
PADDING = _words(
    """the my a to card now this time please thanks die den das meine karte nach ab an aus weg
    weiter bitte danke le la les ma à carte merci el al mi carta por favor gracias il grazie o de
    het kaart карту"""
)
