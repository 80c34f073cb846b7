"""What the source in the working folder offers to other programs, one fact to a line.

With no argument it prints the facts. Given records, it prints each of their facts that no longer
holds. It runs in a process of its own, on any release, so it imports nothing else of the tests.
"""

import ast
import inspect
import os
import re
import sys
import warnings
from functools import cache
from importlib import import_module
from inspect import Parameter
from pathlib import Path

PACKAGES = ("accounts", "games", "turnpost")
# A game's own templates, and the frame and parts that they may extend or include.
PUBLIC_TEMPLATE = re.compile(r"\w+\.html|table/\w+\.html|\w+/(table|hands|question)\.html")
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def source_files():
    found = (path for package in PACKAGES for path in sorted(Path(package).rglob("*.py")))
    return [p for p in found if not {"migrations", "compat", "__main__.py"} & set(p.parts)]


def module_name(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def is_ours(thing):
    return getattr(thing, "__module__", "").partition(".")[0] in PACKAGES


def defined_in(node):
    """The names that a module's statements bind, other than by importing."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield child.name
        elif isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        elif not isinstance(child, ast.comprehension | ast.Lambda):
            yield from defined_in(child)


@cache
def set_on_self(module):
    """For each class of a module, the attributes that its methods give to an instance."""
    tree = ast.parse(Path(sys.modules[module].__file__).read_text())
    return {
        cls.name: {
            node.attr
            for node in ast.walk(cls)
            if isinstance(node, ast.Attribute)
            and isinstance(node.ctx, ast.Store)
            and getattr(node.value, "id", "") == "self"
        }
        for cls in ast.walk(tree)
        if isinstance(cls, ast.ClassDef)
    }


@cache
def members(cls):
    names = {*getattr(cls, "__members__", ()), *getattr(cls, "base_fields", ())}
    for base in filter(is_ours, cls.__mro__):
        names |= {*vars(base), *vars(base).get("__annotations__", ())}
        names |= set_on_self(base.__module__).get(base.__name__, set())
    return sorted(name for name in names if not name.startswith("_"))


def arguments(thing):
    """Such as `(table, seat=..., *, why)`. Empty for what is not a function or class of ours."""
    if not (inspect.isroutine(thing) or inspect.isclass(thing)) or not is_ours(thing):
        return ""
    try:
        signature = inspect.signature(thing)
    except ValueError:  # an exception with the built-in constructor
        return ""
    bare = [
        Parameter(p.name, p.kind, default=p.empty if p.default is p.empty else ...)
        for p in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def describe(path, thing):
    yield f"python {path}{arguments(thing)}"
    if inspect.isclass(thing) and f"{thing.__module__}:{thing.__qualname__}" == path:
        for name in members(thing):
            yield from describe(f"{path}.{name}", getattr(thing, name, None))


def python_facts():
    for path in source_files():
        module = import_module(module_name(path))
        yield f"python {module.__name__}"
        names = {*defined_in(ast.parse(path.read_text())), *vars(module).get("__all__", ())}
        for name in sorted(names & vars(module).keys()):
            if not name.startswith("_") and not inspect.ismodule(getattr(module, name)):
                yield from describe(f"{module.__name__}:{name}", getattr(module, name))


def takes_every_call(old, new):
    """Whether each call that suits the `old` arguments suits the callable `new`."""
    before = inspect.signature(eval(f"lambda {old[1:-1]}: 0")).parameters.values()
    after = inspect.signature(new)
    kinds = {p.kind for p in after.parameters.values()}
    if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) and p.kind not in kinds for p in before):
        return False
    in_order = [p.name for p in before if p.kind in POSITIONAL]
    now = [p.name for p in after.parameters.values() if p.kind in POSITIONAL]
    if any(was != name for was, name in zip(in_order, now, strict=False)):
        return False
    keywords = {p.name: 0 for p in before if p.kind is p.KEYWORD_ONLY}
    required = [p for p in before if p.default is p.empty]
    try:
        after.bind(*in_order, **keywords)
        after.bind(
            *(p.name for p in required if p.kind in POSITIONAL),
            **{p.name: 0 for p in required if p.kind is p.KEYWORD_ONLY},
        )
    except TypeError:
        return False
    return True


def python_break(fact):
    """Why a recorded name no longer works, if it does not."""
    module, dotted, old = re.fullmatch(r"python ([\w.]+):?([\w.]*)(.*)", fact).groups()
    try:
        thing = import_module(module)
        for name in filter(None, dotted.split(".")):
            if inspect.isclass(thing) and name in members(thing):
                thing = getattr(thing, name, None)
            else:
                thing = getattr(thing, name)
    except (ImportError, AttributeError) as error:
        return str(error)
    if dotted and inspect.ismodule(thing):
        return "a module hides it"
    if old and not (callable(thing) and takes_every_call(old, thing)):
        return f"it takes {arguments(thing) or 'no call'}"
    return ""


def command_facts():
    from django.core.management import get_commands, load_command_class

    def flags(prefix, parser):
        yield prefix
        in_order = [action for action in parser._actions if not action.option_strings]
        for action in parser._actions:
            names = action.option_strings or [f"argument {in_order.index(action) + 1}"]
            yield from (f"{prefix} {name}" for name in names)
            if isinstance(action.choices, dict):
                for name, below in action.choices.items():
                    yield from flags(f"{prefix} {name}", below)

    for name, app in get_commands().items():
        if app.partition(".")[0] in PACKAGES:
            command = load_command_class(app, name)
            yield from flags(f"command {name}", command.create_parser("turnpost", name))


def route_facts():
    from django.urls import URLResolver

    def walk(patterns, prefix="/", namespace=""):
        for each in patterns:
            route = f"{prefix}{each.pattern}"
            if isinstance(each, URLResolver):
                inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
                yield from walk(each.url_patterns, route, inner)
            elif not route.startswith("/admin/"):
                yield f"route {route}"
                if each.name:
                    yield f"route {route} {namespace}{each.name}"

    yield from walk(import_module("turnpost.urls").urlpatterns)


def site_facts():
    from django.apps import apps
    from django.conf import settings
    from django.template import engines

    from games.play.commands.messages import known_verbs
    from games.rules import registered
    from turnpost.celery import app

    app.loader.import_default_modules()
    yield from (f"task {name}" for name in app.tasks if not name.startswith("celery."))
    for path in source_files():
        read = re.findall(r'\b(?:setting|switch|count)\(\s*"([A-Z_]+)"', path.read_text())
        yield from (f"setting {name}" for name in read)
    yield from (f"sign-in backend {path}" for path in settings.AUTHENTICATION_BACKENDS)
    yield f"sign-in salt {import_module(settings.SESSION_ENGINE).SessionStore().key_salt}"
    for model in filter(is_ours, apps.get_models()):
        yield f"model {model._meta.label} {model._meta.db_table}"
    for slug, rules in registered().items():
        verbs = known_verbs(rules) | known_verbs(rules, seated_in_play=False)
        yield from (f"mail {slug} {verb}" for verb in verbs)
        yield from (f"option {slug} {option.name}" for option in rules.options)
    templates = engines["django"]
    for folder in map(Path, templates.template_dirs):
        if folder.is_relative_to(Path.cwd()) and "site-packages" not in folder.parts:
            names = (path.relative_to(folder).as_posix() for path in folder.rglob("*.html"))
            yield from (f"template {name}" for name in names if PUBLIC_TEMPLATE.fullmatch(name))
    for name, library in templates.engine.template_libraries.items():
        if templates.engine.libraries[name].partition(".")[0] in PACKAGES:
            yield from (f"tag {name} {tag}" for tag in (*library.tags, *library.filters))


def other_facts():
    return {*command_facts(), *route_facts(), *site_facts()}


def breaks(facts):
    for path in source_files():  # first, since a loaded module hides a name of its package
        import_module(module_name(path))
    offered = other_facts()
    for fact in facts:
        if fact.startswith("python "):
            if why := python_break(fact):
                yield f"{fact}: {why}"
        elif fact not in offered:
            yield f"{fact}: gone"


def main(records):
    sys.path.insert(0, str(Path.cwd()))
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    # Old paths are for this script alone: the source that it loads must use none.
    warnings.filterwarnings("error", ".* is an old path")
    warnings.filterwarnings("ignore", ".* is an old path", module=r"__main__|.*\.migrations\.")
    import_module("django").setup()
    if records:
        facts = {line for record in records for line in Path(record).read_text().splitlines()}
        lines = breaks(sorted(facts))
    else:
        lines = [*python_facts(), *sorted(other_facts())]
    sys.stdout.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    main(sys.argv[1:])
