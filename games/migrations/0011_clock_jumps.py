from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_pending_work"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClockJump",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("left_at", models.DateTimeField()),
                ("landed_at", models.DateTimeField()),
                ("right_until", models.DateTimeField(blank=True, null=True)),
                ("wrong_since", models.DateTimeField(blank=True, null=True)),
                ("is_doubted", models.BooleanField(default=False)),
                ("is_settled", models.BooleanField(default=False)),
            ],
        ),
    ]
