from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Schedule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("backup_due_at", models.DateTimeField()),
                ("backed_up_at", models.DateTimeField(blank=True, null=True)),
                ("backup_fault", models.CharField(blank=True, max_length=200)),
                ("summary_due_at", models.DateTimeField()),
                ("set_aside", models.JSONField(blank=True, default=list)),
            ],
        ),
    ]
