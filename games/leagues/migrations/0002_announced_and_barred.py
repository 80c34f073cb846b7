from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="league",
            name="announced",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.AddField(
            model_name="league",
            name="barred",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
    ]
