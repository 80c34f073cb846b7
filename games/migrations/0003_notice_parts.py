from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_mailbox_read_at_and_outage_notices"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="parts",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
    ]
