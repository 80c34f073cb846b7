"""Lays a prompt out as forms: one for each action, gathered under their verbs."""

import hashlib
from collections import Counter

from django.http import QueryDict
from msgspec import Struct

from games.engine.prompts import (
    Action,
    Assign,
    Choice,
    Divide,
    Field,
    Number,
    Order,
    Pick,
    Prompt,
    open_choices,
)
from games.web.table.forms import input_name

MOST_CHIPS = 14  # a single choice among more than this is a drop-down list


class ControlInput(Struct, frozen=True):
    """One input of a control, with what it held when its form was refused."""

    name: str
    label: str
    value: str = ""
    chosen: bool = False


class Control(Struct, frozen=True):
    widget: str  # one, list, many, order, number, assign or divide
    field: Field
    label: str
    rows: list[ControlInput]
    options: list[Choice]  # of each row's drop-down list
    barred: list[Choice]


class Form(Struct, frozen=True):
    id: str  # the same from one prompt to the next, so that a half-made choice keeps its place
    index: int  # in `Prompt.actions`
    action: Action
    title: str
    settled: list[ControlInput]  # fields that have only one answer
    controls: list[Control]
    refused: bool

    @property
    def summary(self) -> str:
        # Mail has to say that an order is one. Here it stands under that heading.
        text = self.action.summary.removeprefix("Standing order: ")
        return text[:1].upper() + text[1:]


class Verb(Struct, frozen=True):
    word: str
    forms: list[Form]

    @property
    def refused(self) -> bool:
        return any(form.refused for form in self.forms)

    @property
    def has_namesakes(self) -> bool:
        return len({form.title for form in self.forms}) < len(self.forms)


def verbs_of(prompt: Prompt | None, refused: QueryDict, *, anytime: bool) -> list[Verb]:
    """The prompt's moves, or its standing orders. `refused` fills in the form that it came from."""
    forms: dict[str, list[Form]] = {}
    taken: Counter[str] = Counter()
    for index, action in enumerate(prompt.actions if prompt else ()):
        if action.anytime == anytime:
            shape = _shape(action)
            taken[shape] += 1
            form = _form(f"{action.verb}-{shape}-{taken[shape]}", index, action, refused)
            forms.setdefault(action.verb, []).append(form)
    return [Verb(word, its) for word, its in forms.items()]


def _shape(action: Action) -> str:
    parts = [(f.name, choice and choice.value) for f in action.fields for choice in [_only(f)]]
    return hashlib.sha256(repr((action.verb, action.anytime, parts)).encode()).hexdigest()[:6]


def _only(field: Field) -> Choice | None:
    single = isinstance(field, Pick) and field.least == field.most == len(field.choices) == 1
    if single and isinstance(field, Pick) and not field.choices[0].barred:
        return field.choices[0]
    return None


def _form(form_id: str, index: int, action: Action, refused: QueryDict) -> Form:
    sent = refused if refused.get("form") == form_id else QueryDict()
    words, settled, controls = [action.verb.capitalize()], [], []
    for field in action.fields:
        if choice := _only(field):
            words += [*field.leads[:1], choice.label]
            settled.append(ControlInput(input_name("pick", field.name), choice.label, choice.value))
        else:
            controls.append(_control(field, sent))
    return Form(form_id, index, action, " ".join(words), settled, controls, bool(sent))


def _control(field: Field, sent: QueryDict) -> Control:
    label = field.label or field.name.replace("_", " ").capitalize()
    if isinstance(field, Number):
        name = input_name("number", field.name)
        return Control(
            "number", field, label, [ControlInput(name, label, sent.get(name, ""))], [], []
        )
    options = open_choices(field.choices)
    barred = [choice for choice in field.choices if choice.barred]
    if isinstance(field, Assign | Divide):
        widget = "assign" if isinstance(field, Assign) else "divide"
        names = {input_name(widget, field.name, choice.value): choice for choice in options}
        rows = [
            ControlInput(name, choice.label, sent.get(name, "")) for name, choice in names.items()
        ]
        targets = field.targets if isinstance(field, Assign) else ()
        barred += [target for target in targets if target.barred]
        return Control(widget, field, label, rows, open_choices(targets), barred)
    if isinstance(field, Order):
        name = input_name("order", field.name)
        places = dict(enumerate(sent.getlist(name)))
        count = sum(choice.copies for choice in options)
        rows = [ControlInput(name, str(place + 1), places.get(place, "")) for place in range(count)]
        return Control("order", field, label, rows, options, barred)
    name = input_name("pick", field.name)
    chosen = Counter(sent.getlist(name))
    rows = [
        ControlInput(name, choice.label, choice.value, copy < chosen[choice.value])
        for choice in options
        for copy in range(min(choice.copies, field.most))
    ]
    widget = "many" if field.most > 1 else "one" if len(rows) <= MOST_CHIPS else "list"
    return Control(widget, field, label, rows, options, barred)
