"""The background work of upkeep."""

from games.duties import duty
from games.upkeep import backups, clock_jumps, restores, staff_mail

duty("upkeep.clock", clock_jumps.settle, has_work=clock_jumps.any_unsettled, every=2)
duty("upkeep.restores", restores.tell_tables, has_work=restores.any_untold, every=5)
duty("upkeep.backups", backups.back_up, has_work=backups.is_due, every=300)
duty("upkeep.summary", staff_mail.send_summary, has_work=staff_mail.is_summary_due, every=300)
duty(
    "upkeep.set_aside",
    staff_mail.tell_of_set_aside,
    has_work=staff_mail.any_newly_set_aside,
    every=30,
)
