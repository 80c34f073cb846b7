"""A headline holds references, so it is cut to length when it is read."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_notice_parts"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="headline",
            field=models.TextField(),
        ),
    ]
