"""Lets a game draw its own parts of the deck pages."""

from django import forms, template

from accounts.uploads import ENCODINGS

register = template.Library()


@register.simple_tag(takes_context=True)
def deck_part(context: template.Context, name: str) -> str:
    """Includes the game's `SLUG/decks/NAME.html`, or else `decks/NAME.html`, or else nothing."""
    assert context.template
    names = [f"{context['rules'].slug}/decks/{name}.html", f"decks/{name}.html"]
    try:
        part = context.template.engine.select_template(names)
    except template.TemplateDoesNotExist:
        return ""
    return part.render(context)


@register.simple_tag
def encoding_select(chosen: str) -> str:
    return forms.Select({"id": "encoding"}, ENCODINGS.items()).render("encoding", chosen)
