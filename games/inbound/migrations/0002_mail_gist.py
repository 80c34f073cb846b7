from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("inbound", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="inboundmail",
            name="gist",
            field=models.CharField(blank=True, editable=False, max_length=16),
        ),
    ]
