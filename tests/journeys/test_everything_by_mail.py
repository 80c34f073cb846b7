"""From the invitation to the rematch without the site, through an ordinary IMAP mailbox."""

from games.rules import rules_named
from tests.inbound.dovecot import Dovecot
from tests.journeys.mail_players import asks_for_a_move, assert_no_faults, mail_site, words_of
from tests.support import mail_client
from tests.support.servers import wait_for

HOST_A_TABLE = """
from accounts.addresses import account_for
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game

host = account_for("ada@example.org", name="Ada", vouched=True)
terms = lobbies.Terms(rules="labmayhem", capacity=2, name="Kitchen table")
game = lobbies.create_table(host, terms)
with locked_game(game.pk) as table:
    invitations.invite(table, host, "ben@example.org")
"""


class Player:
    def __init__(self, address, smtp, mailbox):
        self.address, self.smtp, self.mailbox = address, smtp, mailbox
        self.read, self.mail = 0, None

    def hears(self, words):
        """Waits for a mail with these words that has not been read, and opens it."""

        def found():
            unread = list(enumerate(self.smtp.mail_to(self.address), 1))[self.read :]
            return next((pair for pair in unread if words in words_of(pair[1])), None)

        self.read, self.mail = wait_for(found, f"“{words}” to reach {self.address}")
        return words_of(self.mail)

    def writes(self, words, style="gmail"):
        self.mailbox.put(mail_client.reply(self.mail, words, style))

    def taps(self, start):
        tap = next(tap for tap in mail_client.taps(self.mail) if tap.command.startswith(start))
        self.mailbox.put(mail_client.tapped(self.mail, tap))


def a_deck_list():
    rules = rules_named("labmayhem")
    return next(iter(rules.decks.ready_decks(rules.decks.standard_set(), {}).values()))


def test_everything_is_done_by_mail(tmp_path, smtp):
    with Dovecot() as box, mail_site(tmp_path, smtp, IMAP_URL=f"{box.url()}?every=0.1") as site:
        site.serve()
        site.run("shell", "-c", HOST_A_TABLE)
        ada, ben = (Player(f"{name}@example.org", smtp, box) for name in ("ada", "ben"))

        ben.hears("Ada invites you")
        ben.taps("join;\r\ndeck ")
        ben.hears("You will play")
        ada.hears("the table is full")
        ada.writes(f"Hello!\n\ndeck\n{a_deck_list()}\n\nCheers,\nAda", "iphone")
        ada.hears("You will play the list that you sent")
        ada.writes("Start the game, please.")
        ada.hears("You have started the game")

        ada.writes("say Good luck, Ben!\n\nhelp", "outlook")
        assert "You can send" in ada.hears("You said: Good luck, Ben!")
        ben.writes("status\ngames", "bottom")
        told = ben.hears("Your games: · Kitchen table")
        assert "Your hand" in told
        assert "Good luck, Ben!" in told

        first = ada if asks_for_a_move(ada.mail) else ben
        first.taps("start first")
        first.hears("You played: start first")

        ben.writes("Vacation for 5 days")
        ben.hears("You are on vacation until")
        ben.writes("vacation end\nresign")
        assert "Your vacation is over" in ben.hears("Resigning cannot be undone")
        ben.taps("resign confirm")
        assert "Ada wins" in ben.hears("Game over")

        ada.hears("Game over")
        ada.taps("rematch")
        ben.hears("Ada invites you")
        ben.taps("join;\r\ndeck ")
        ada.hears("The game has begun")
        assert_no_faults(site)
