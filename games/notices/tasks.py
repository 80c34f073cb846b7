"""The duties that empty the outbox."""

from functools import partial

from games.duties import duty
from games.notices import inbox, routing
from games.notices.delivery import leases, outcomes
from games.notices.email import send
from games.notices.http import send as posting
from games.notices.models import Delivery

Channel = Delivery.Channel


def _deliver(channel: str) -> int:
    # Every channel routes, so that one which is stuck on a slow server delays no other.
    routed = routing.route()
    return routed + (send.send_due() if channel == Channel.EMAIL else posting.send_due(channel))


def _has_work(channel: str) -> bool:
    return leases.due(channel).exists() or routing.any_unrouted()


for _channel, _name in routing.DUTY_OF.items():
    duty(_name, partial(_deliver, _channel), has_work=partial(_has_work, _channel))
duty("notices.hold", outcomes.hold_slow_clocks, has_work=outcomes.any_slow)
duty("notices.prune", inbox.prune, has_work=inbox.any_expired, every=3600)
