from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_open_tables_and_second_invitations"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="pause",
            field=models.CharField(
                blank=True,
                choices=[
                    ("agreed", "Agreed"),
                    ("moderator", "Moderator"),
                    ("suspension", "Suspension"),
                ],
                max_length=12,
            ),
        ),
    ]
