"""Choosing among overloads, inferring type arguments, and calling."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tree_sitter import Node

from gcwhy.simulator.java.classes import CONSTRUCTOR, Method
from gcwhy.simulator.java.compiler.arrays import array_from
from gcwhy.simulator.java.compiler.context import MethodContext, Value
from gcwhy.simulator.java.compiler.conversions import boxed_type, convert
from gcwhy.simulator.java.compiler.linking import initialize, invoke
from gcwhy.simulator.java.compiler.names import enclosing, instance_of, is_imported, statically_imported, value_or_class
from gcwhy.simulator.java.source import brief, part, parts, text_of
from gcwhy.simulator.java.types import VOID, Type, is_subtype, unify

# A lambda or a method reference stays a node until its parameter's type is known.
Argument = Value | Node
_FACTORIES = (b"Comparator", b"Collectors")
_STRICT, _BOXING, _VARARGS, _LENIENT = range(4)


@dataclass(frozen=True)
class Candidate:
    method: Method
    bindings: Mapping[str, Type]  # of its class's variables
    free: Mapping[str, Type]  # the variables that the call decides

    def declared(self, count: int, spread: bool) -> list[Type]:
        types = [type_ for _, type_ in self.method.parameters]
        return [*types[:-1], *[types[-1].element or types[-1]] * (count - len(types) + 1)] if spread else types

    def types(self, count: int, spread: bool = False) -> list[Type]:
        fixed = {name: type_ for name, type_ in self.bindings.items() if name not in self.free}
        return [type_.substitute(fixed) for type_ in self.declared(count, spread)]


def find_methods(holder: Type, name: str) -> list[Candidate]:
    found: list[Candidate] = []
    for ancestor in holder.supertypes():
        assert ancestor.klass
        for method in ancestor.klass.methods.get(name, ()):
            if not any(known.method.owner is not method.owner and known.method.overrides(method) for known in found):
                found.append(Candidate(method, ancestor.bindings, method.variables))
        if name == CONSTRUCTOR:
            break
    return found


def functional_method(interface: Type) -> Candidate | None:
    """The one abstract method of an interface."""
    if not interface.klass or interface.klass.kind != "interface":
        return None
    names = {name for klass in interface.klass.ancestors for name in klass.methods}
    abstract = [c for name in names - {"equals"} for c in find_methods(interface, name) if c.method.abstract]
    return abstract[0] if len(abstract) == 1 else None


def _needs_target(node: Node) -> bool:
    """The lambda in `Comparator.comparing(x -> x.age)` takes its type from the outer call too."""
    qualifier = node.child_by_field_name("object") if node.type == "method_invocation" else None
    while qualifier and qualifier.type == "method_invocation":  # as before `.reversed()`
        qualifier = qualifier.child_by_field_name("object")
    return node.type in ("lambda_expression", "method_reference") or bool(qualifier and qualifier.text in _FACTORIES)


def held_arguments(ctx: MethodContext, node: Node | None) -> list[Argument]:
    """Evaluates and holds them."""
    return [child if _needs_target(child) else ctx.hold(ctx.expression(child)) for child in parts(node)]


def method_invocation(ctx: MethodContext, node: Node, expected: Type | None) -> Value:
    name, qualifier = text_of(part(node, "name")), node.child_by_field_name("object")
    label = ctx.label or (brief(qualifier, 24) + f".{name}(…)" if qualifier else f"{name}(…)")
    with ctx.operands():
        if qualifier is None:
            holder, receiver = _holder_of(ctx, name), None
        else:
            if qualifier.type != "super" and any(child.type == "super" for child in node.children):
                raise ctx.klass.source.unsupported(node)
            found = value_or_class(ctx, qualifier)
            holder, receiver = (found, None) if isinstance(found, Type) else (found.type, ctx.hold(found))
        with ctx.labelled(label):
            arguments = held_arguments(ctx, part(node, "arguments"))
        ctx.node = part(node, "name")
        if holder.element and name == "clone" and receiver:
            return call(ctx, ctx.program.library_type("Vm"), None, "copy", [receiver])
        with ctx.labelled(ctx.label or (label if arguments else None)):
            is_super = qualifier is not None and qualifier.type == "super"
            return call(ctx, holder, receiver, name, arguments, expected, virtual=not is_super, implicit=not qualifier)


def _holder_of(ctx: MethodContext, name: str) -> Type:
    holders = [klass.type for klass, _ in enclosing(ctx) if klass.kind != "lambda"]
    return next((t for t in [*holders, *statically_imported(ctx, name)] if find_methods(t, name)), holders[0])


def call_library(ctx: MethodContext, receiver: Value | Type, name: str, *arguments: Value) -> Value:
    with ctx.operands():
        this = ctx.hold(replace(receiver)) if isinstance(receiver, Value) else None
        held: list[Argument] = [ctx.hold(replace(argument)) for argument in arguments]
        return call(ctx, receiver.type if isinstance(receiver, Value) else receiver, this, name, held)


def call(
    ctx: MethodContext,
    holder: Type,
    receiver: Value | None,
    name: str,
    arguments: list[Argument],
    expected: Type | None = None,
    *,
    virtual: bool = True,
    implicit: bool = False,
) -> Value:
    """The receiver and the arguments are held. With `implicit`, the receiver is the holder's enclosing instance."""
    candidates = find_methods(ctx.program.library_type("Object") if holder.element else holder, name)
    method, values, bindings = prepare(ctx, holder, name, candidates, arguments, expected)
    if method.static:
        initialize(ctx, method.owner)
    else:
        if receiver is None and implicit and holder.klass:
            receiver = instance_of(ctx, holder.klass)
        if receiver is None:
            raise ctx.error("no_instance", name=str(holder))
        if not receiver.code.isidentifier():
            ctx.hold(receiver)
            ctx.flush()
        values = [receiver, *values]
    virtual = virtual and not method.static and "private" not in method.modifiers
    return invoke(ctx, method, values, method.returns.substitute(bindings), virtual=virtual)


def prepare(
    ctx: MethodContext,
    holder: Type,
    name: str,
    candidates: list[Candidate],
    arguments: list[Argument],
    expected: Type | None,
) -> tuple[Method, list[Value], dict[str, Type]]:
    """Picks the overload and converts the held arguments for it."""
    chosen, spread = _choose(ctx, holder, name, candidates, arguments)
    method, declared = chosen.method, chosen.declared(len(arguments), spread)
    inferred: dict[str, Type] = {}
    if expected and chosen.free:
        unify(
            method.owner.type if name == CONSTRUCTOR else method.returns,
            boxed_type(ctx, expected),
            chosen.free,
            inferred,
        )
    given: dict[str, Type] = {}
    for type_, argument in zip(declared, arguments, strict=True):
        if isinstance(argument, Value):
            unify(type_, boxed_type(ctx, argument.type), chosen.free, given)
    bindings = {**chosen.bindings, **{n: v.erased for n, v in chosen.free.items()}, **inferred, **given}

    fixed = len(method.parameters) - 1 if spread else len(method.parameters)
    values = []
    for argument, type_ in zip(arguments[:fixed], declared, strict=False):
        values.append(_pass(ctx, argument, type_.substitute(bindings)))
        if isinstance(argument, Node):  # what a lambda returns may decide a variable that is still open
            found: dict[str, Type] = {}
            unify(type_, values[-1].type, chosen.free, found)
            bindings |= {name: each for name, each in found.items() if bindings[name] == chosen.free[name].erased}
    if spread:
        values.append(ctx.hold(array_from(ctx, method.parameters[-1][1].substitute(bindings), arguments[fixed:])))
    return method, values, bindings


def _pass(ctx: MethodContext, argument: Argument, type_: Type) -> Value:
    if isinstance(argument, Node):
        return ctx.hold(ctx.expression(argument, type_))
    if not (argument.type.is_reference and type_.is_reference):
        converted = convert(ctx, replace(argument), type_)
        argument.code, argument.type, argument.stable = converted.code, type_, converted.stable
    return argument


def _choose(
    ctx: MethodContext, holder: Type, name: str, candidates: list[Candidate], arguments: list[Argument]
) -> tuple[Candidate, bool]:
    count = len(arguments)
    for phase in range(_LENIENT + 1):
        spread = phase == _VARARGS
        sized = [
            c
            for c in candidates
            if (
                c.method.varargs and count >= len(c.method.parameters) - 1
                if spread
                else len(c.method.parameters) == count
            )
        ]
        fitting = _fitting(ctx, sized, arguments, phase)
        for candidate, types in fitting:
            if all(all(map(is_subtype, types, others, strict=False)) for _, others in fitting):
                return candidate, spread
        if fitting:
            return fitting[0][0], spread
    shown = ", ".join(str(a.type) if isinstance(a, Value) else "lambda" for a in arguments)
    signature = f"new {holder}({shown})" if name == CONSTRUCTOR else f"{holder}.{name}({shown})"
    inherited = [klass for klass in holder.klass.ancestors if klass.name != "Object"] if holder.klass else []
    if holder.is_library("Object") or is_imported(ctx, name) or any(klass.is_library for klass in inherited):
        raise ctx.lacking("library_method", name=signature)
    raise ctx.error("unknown_method", name=signature)


def _fitting(
    ctx: MethodContext, candidates: list[Candidate], arguments: list[Argument], phase: int
) -> list[tuple[Candidate, list[Type]]]:
    typed = ((candidate, candidate.types(len(arguments), phase == _VARARGS)) for candidate in candidates)
    return [
        (c, types) for c, types in typed if all(_fits(ctx, a, t, phase) for a, t in zip(arguments, types, strict=True))
    ]


def _fits(ctx: MethodContext, argument: Argument, type_: Type, phase: int) -> bool:
    if isinstance(argument, Node):
        if argument.type == "method_invocation":
            return type_.is_library("Collector") or type_.is_library("Comparator")
        target = functional_method(type_)
        if target and argument.type == "lambda_expression":
            return len(lambda_parameters(argument)) == len(target.method.parameters)
        return target is not None
    source = argument.type
    if source == VOID or is_subtype(source, type_):
        return source != VOID
    if phase >= _BOXING and (is_subtype(boxed_type(ctx, source), type_) or is_subtype(source.unboxed, type_)):
        return True
    return phase == _LENIENT and source.is_library("Object")


def lambda_parameters(node: Node) -> list[str]:
    parameters = part(node, "parameters")
    listed = [parameters] if parameters.type == "identifier" else parts(parameters)
    return [text_of(child.child_by_field_name("name") or child) for child in listed]
