"""Choosing among overloads, inferring type arguments, and calling."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tree_sitter import Node

from gcwhy.simulator.java.classes import CONSTRUCTOR, Method
from gcwhy.simulator.java.compiler.emitter import Value
from gcwhy.simulator.java.compiler.names import Names
from gcwhy.simulator.java.source import brief, part, parts, text_of
from gcwhy.simulator.java.types import VOID, Type, is_subtype, unify

# A lambda or a method reference stays a node until its parameter's type is known.
Argument = Value | Node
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
    return node.type in ("lambda_expression", "method_reference") or bool(qualifier and qualifier.text == b"Comparator")


class Calls(Names):
    @abstractmethod
    def array_from(self, type_: Type, elements: Sequence[Argument]) -> Value: ...

    def arguments(self, node: Node | None) -> list[Argument]:
        """Evaluates and holds them."""
        return [child if _needs_target(child) else self.hold(self.expression(child)) for child in parts(node)]

    def method_invocation(self, node: Node, expected: Type | None) -> Value:
        name, qualifier = text_of(part(node, "name")), node.child_by_field_name("object")
        label = self.label or (brief(qualifier, 24) + f".{name}(…)" if qualifier else f"{name}(…)")
        with self.operands():
            if qualifier is None:
                holder, receiver = self._holder_of(name), None
            else:
                if qualifier.type != "super" and any(child.type == "super" for child in node.children):
                    raise self.klass.source.unsupported(node)
                found = self.value_or_class(qualifier)
                holder, receiver = (found, None) if isinstance(found, Type) else (found.type, self.hold(found))
            with self.labelled(label):
                arguments = self.arguments(part(node, "arguments"))
            self.node = part(node, "name")
            if holder.element and name == "clone" and receiver:
                return self.call(self.program.library_type("Vm"), None, "copy", [receiver])
            with self.labelled(self.label or (label if arguments else None)):
                is_super = qualifier is not None and qualifier.type == "super"
                return self.call(
                    holder, receiver, name, arguments, expected, virtual=not is_super, implicit=not qualifier
                )

    def _holder_of(self, name: str) -> Type:
        holders = [klass.type for klass, _ in self.enclosing() if klass.kind != "lambda"]
        return next((t for t in [*holders, *self.statically_imported(name)] if find_methods(t, name)), holders[0])

    def call_library(self, receiver: Value | Type, name: str, *arguments: Value) -> Value:
        with self.operands():
            this = self.hold(replace(receiver)) if isinstance(receiver, Value) else None
            held: list[Argument] = [self.hold(replace(argument)) for argument in arguments]
            return self.call(receiver.type if isinstance(receiver, Value) else receiver, this, name, held)

    def call(
        self,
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
        candidates = find_methods(self.program.library_type("Object") if holder.element else holder, name)
        method, values, bindings = self.prepare(holder, name, candidates, arguments, expected)
        if method.static:
            self.initialize(method.owner)
        else:
            if receiver is None and implicit and holder.klass:
                receiver = self.instance_of(holder.klass)
            if receiver is None:
                raise self.error("no_instance", name=str(holder))
            if not receiver.code.isidentifier():
                self.hold(receiver)
                self.flush()
            values = [receiver, *values]
        virtual = virtual and not method.static and "private" not in method.modifiers
        return self.invoke(method, values, method.returns.substitute(bindings), virtual=virtual)

    def invoke(self, method: Method, arguments: list[Value], returns: Type, *, virtual: bool = False) -> Value:
        """The arguments become the callee's locals, so the caller no longer holds them."""
        self.drop(*arguments)
        if virtual:
            target = f"{arguments[0].code}.klass.vtable[{self.machine.constant(method)}]"
        elif method.abstract:
            raise self.error("not_implemented", name=method.name, holder=method.owner.name)
        else:
            target = self.machine.symbol(method)
        result = self.compute(f"{target}({', '.join(value.code for value in arguments)})", returns, steps=3)
        return result if returns != VOID else Value("None", VOID, stable=True)

    def prepare(
        self, holder: Type, name: str, candidates: list[Candidate], arguments: list[Argument], expected: Type | None
    ) -> tuple[Method, list[Value], dict[str, Type]]:
        """Picks the overload and converts the held arguments for it."""
        chosen, spread = self._choose(holder, name, candidates, arguments)
        method, declared = chosen.method, chosen.declared(len(arguments), spread)
        inferred: dict[str, Type] = {}
        if expected and chosen.free:
            unify(
                method.owner.type if name == CONSTRUCTOR else method.returns,
                self.boxed_type(expected),
                chosen.free,
                inferred,
            )
        given: dict[str, Type] = {}
        for type_, argument in zip(declared, arguments, strict=True):
            if isinstance(argument, Value):
                unify(type_, self.boxed_type(argument.type), chosen.free, given)
        bindings = {**chosen.bindings, **{n: v.erased for n, v in chosen.free.items()}, **inferred, **given}

        fixed = len(method.parameters) - spread
        values = [self._pass(a, t.substitute(bindings)) for a, t in zip(arguments[:fixed], declared, strict=False)]
        if spread:
            values.append(self.hold(self.array_from(method.parameters[-1][1].substitute(bindings), arguments[fixed:])))
        return method, values, bindings

    def _pass(self, argument: Argument, type_: Type) -> Value:
        if isinstance(argument, Node):
            return self.hold(self.typed(argument, type_))
        if not (argument.type.is_reference and type_.is_reference):
            converted = self.convert(replace(argument), type_)
            argument.code, argument.type, argument.stable = converted.code, type_, converted.stable
        return argument

    def _choose(
        self, holder: Type, name: str, candidates: list[Candidate], arguments: list[Argument]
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
            fitting = self._fitting(sized, arguments, phase)
            for candidate, types in fitting:
                if all(all(map(is_subtype, types, others)) for _, others in fitting):
                    return candidate, spread
            if fitting:
                return fitting[0][0], spread
        shown = ", ".join(str(a.type) if isinstance(a, Value) else "lambda" for a in arguments)
        signature = f"new {holder}({shown})" if name == CONSTRUCTOR else f"{holder}.{name}({shown})"
        raise self.error(
            "library_method" if holder.klass and holder.klass.is_library else "unknown_method", name=signature
        )

    def _fitting(
        self, candidates: list[Candidate], arguments: list[Argument], phase: int
    ) -> list[tuple[Candidate, list[Type]]]:
        typed = ((candidate, candidate.types(len(arguments), phase == _VARARGS)) for candidate in candidates)
        return [
            (c, types)
            for c, types in typed
            if all(self._fits(a, t, phase) for a, t in zip(arguments, types, strict=True))
        ]

    def _fits(self, argument: Argument, type_: Type, phase: int) -> bool:
        if isinstance(argument, Node):
            return functional_method(type_) is not None
        source = argument.type
        if source == VOID or is_subtype(source, type_):
            return source != VOID
        if phase >= _BOXING and (is_subtype(self.boxed_type(source), type_) or is_subtype(source.unboxed, type_)):
            return True
        return phase == _LENIENT and source.is_library("Object")
