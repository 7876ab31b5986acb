"""A mypy plugin that checks the names and types of fields in `Model.but`, `Play.update` and `Play.store`."""

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, StrExpr, Var
from mypy.plugin import Plugin
from mypy.types import Instance, NoneType, TypeVarType, UnionType, get_proper_type

MODEL, PLAY = "referee.base.model.Model", "referee.engine.play.Play"


def fields_of(kind):
    kind = get_proper_type(kind)
    if isinstance(kind, TypeVarType):
        return fields_of(kind.upper_bound)
    if not isinstance(kind, Instance):
        return None
    found = {}
    for base in reversed([base for base in kind.type.mro if base.has_base(MODEL)]):
        for name, symbol in base.names.items():
            node = symbol.node
            if isinstance(node, Var) and node.type and not node.is_classvar and not name.startswith(("_", "model_")):
                found[name] = expand_type_by_instance(node.type, map_instance_to_supertype(kind, base))
    return found


def taking(signature, fields):
    if fields is None:
        return signature
    kinds = [ARG_NAMED_OPT] * len(fields)
    return signature.copy_modified(arg_names=list(fields), arg_types=list(fields.values()), arg_kinds=kinds)


def changing(context, model):
    """Changes that come as a dictionary are left to the check at run time."""
    if None in context.context.arg_names:
        return context.default_signature
    return taking(context.default_signature, fields_of(model))


def storing(context):
    signature, fields, name = context.default_signature, fields_of(context.type.args[0]), context.args[0][0]
    if fields is None or not isinstance(name, StrExpr):
        return signature
    collection = get_proper_type(fields.get(name.value))
    if not isinstance(collection, Instance) or not collection.type.has_base("typing.Mapping"):
        context.api.fail(f'The state has no collection "{name.value}"', name)
        return signature
    return signature.copy_modified(arg_types=[*signature.arg_types[:2], UnionType([collection.args[1], NoneType()])])


class Fields(Plugin):
    def get_method_signature_hook(self, fullname):
        owner, _, method = fullname.rpartition(".")
        if method == "but" and owner.startswith("referee."):
            return lambda context: changing(context, context.type)
        if owner == PLAY and method == "update":
            return lambda context: changing(context, context.type.args[0])
        return storing if (owner, method) == (PLAY, "store") else None


def plugin(_version):
    return Fields
