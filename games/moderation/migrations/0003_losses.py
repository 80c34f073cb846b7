import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_quiet_mail"),
        ("moderation", "0002_names_by_reference"),
    ]

    operations = [
        migrations.CreateModel(
            name="Loss",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "what",
                    models.CharField(
                        choices=[
                            ("seat", "Seat"),
                            ("lobby seat", "Lobby Seat"),
                            ("lobby", "Lobby"),
                            ("hosting", "Hosting"),
                            ("invitation", "Invitation"),
                        ],
                        max_length=12,
                    ),
                ),
                ("deck", models.TextField(blank=True, editable=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.invitation",
                    ),
                ),
                (
                    "sanction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="losses",
                        to="moderation.sanction",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "losses",
            },
        ),
    ]
