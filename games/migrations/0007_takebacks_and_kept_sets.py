"""What a takeback needs of a seat, and a deck's own copy of its card set."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_quiet_mail")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="open_move",
            field=models.PositiveIntegerField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="takeback_vote",
            field=models.PositiveIntegerField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="deck",
            name="kept_set",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="games.pinnedcardset",
            ),
        ),
        migrations.AddField(
            model_name="deck",
            name="kept_set_name",
            field=models.CharField(blank=True, max_length=80),
        ),
    ]
