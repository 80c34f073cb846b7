import random

import pytest

from games.notices.bounces.rejections import Cause, cause_of

DEAD = [
    "550 5.1.1 <ada@example.org>: Recipient address rejected: User unknown in virtual table",
    "550 5.1.1 The email account that you tried to reach does not exist. Please try checking it",
    "550 5.5.0 Requested action not taken: mailbox unavailable (S2017062302)",
    "554 delivery error: dd This user doesn't have a yahoo.com account (ada@yahoo.com) [0]",
    "550 5.1.351 Remote server returned unknown recipient or mailbox unavailable",
    "550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found by SMTP address lookup",
    "550 5.4.4 Unable to route",
    "550 5.7.1 No such user!",
    "550 5.4.1 Recipient address rejected: Access denied. AS(201806281)",
    "550 No such user here",
    "553 sorry, no mailbox here by that name",
    "550 Unrouteable address",
    "550 <spam-blocked.quota@policy.example>... User unknown",
    "550 Host or domain name not found",
]
TEMPORARY = [
    "550 Requested action not taken: mailbox unavailable. Failure sending mail. Try again later",
    "450 4.1.1 <ada@example.org>: Recipient address rejected: User unknown",
    "451 4.7.1 Greylisted, come back soon",
    "552 5.2.2 Mailbox full",
    "550 5.1.1 User is over quota",
    "550 5.2.1 The email account that you tried to reach is disabled",
    "550 5.2.1 The user you are trying to contact is receiving mail at a rate that is too high",
    "421 Service not available",
]
BLOCKED = [
    "554 5.7.1 Rejected",
    "554 5.7.1 <ada@example.org>: Recipient address rejected: Access denied",
    "550 5.2.1 <ada@example.org>... User unknown",
    "550 5.1.1 Your IP is on a blacklist",
    "550 5.1.1 User unknown, or the message looks like spam",
    "550 5.7.1 Requested action not taken: mailbox unavailable",
    "550 Requested action not taken: mailbox unavailable. Reject due to policy restrictions",
    "554 Service unavailable; Client host [192.0.2.1] blocked using a list",
    "550 Unknown user (in reply to end of DATA command)",
]
OURS = [
    '550 Outgoing mail from "club@example.org" has been suspended.',
    "550 5.1.0 <club@example.org>: Sender address rejected: User unknown in virtual table",
    "550 Requested action not taken: mailbox unavailable. Sender address is not allowed",
    "550 Requested action not taken: mailbox unavailable. Mail send limit exceeded",
    "553 5.1.8 Domain of sender address club@example.org does not exist",
    "550 5.4.5 Daily user sending limit exceeded",
    "554 5.7.1 <ada@example.org>: Relay access denied",
    "530 5.7.0 Authentication required",
    "554 Message rejected: Email address is not verified",
    "550 Your account has been disabled",
    "550 Sender verify failed: no such user",
]
UNKNOWN = ["550 Rejected", "550", "553 No", "554 Transaction failed", "551 5.0.0 Go away"]
REPLIES = {
    Cause.DEAD: DEAD,
    Cause.TEMPORARY: TEMPORARY,
    Cause.BLOCKED: BLOCKED,
    Cause.OUR_ACCOUNT: OURS,
    Cause.UNKNOWN: UNKNOWN,
}


@pytest.mark.parametrize(
    ("reply", "cause"), [(reply, cause) for cause in REPLIES for reply in REPLIES[cause]]
)
def test_a_reply_has_one_cause_however_it_is_given(reply, cause):
    assert cause_of(int(reply[:3]), reply[4:]) == cause
    assert cause_of(None, f"host mx.example.org[192.0.2.1] said: {reply}") == cause
    assert cause_of(None, reply.upper().replace(" ", "\r\n  ")) == cause


def test_an_unknown_user_after_the_mail_was_read_is_a_filter_unless_the_status_agrees():
    assert cause_of(550, "Unknown user", after_data=True) == Cause.BLOCKED
    assert cause_of(550, "5.1.1 Unknown user", after_data=True) == Cause.DEAD


def test_no_reply_with_a_4xx_code_or_a_word_of_spam_is_a_dead_address():
    dice = random.Random(1)
    words = " ".join(DEAD).split()
    for _ in range(500):
        text = " ".join(dice.choices(words, k=dice.randint(1, 20)))
        assert cause_of(450, text) != Cause.DEAD
        assert cause_of(550, f"{text} spam") != Cause.DEAD
