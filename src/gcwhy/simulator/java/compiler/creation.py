"""Everything that makes an object: `new`, arrays, enum constants, local classes and lambdas."""

from collections.abc import Sequence
from dataclasses import replace

from tree_sitter import Node

from gcwhy.simulator.java.classes import CONSTRUCTOR, Class, Method, with_dimensions
from gcwhy.simulator.java.compiler.calls import Argument, Calls, Candidate, find_methods, functional_method
from gcwhy.simulator.java.compiler.emitter import ALLOCATION_STEPS, Value
from gcwhy.simulator.java.objects import Site
from gcwhy.simulator.java.source import identifiers, line_of, modifiers, of_type, part, parts, text_of
from gcwhy.simulator.java.types import INT, VOID, Type, array_of


class Creation(Calls):
    def site(self) -> Site:
        return Site(None, None) if self.klass.is_library else Site(self.label, line_of(self.node))

    def first_use(self, feature: str) -> None:
        """The JDK allocates for some features when they are first used."""
        if not self.klass.is_library:
            self.emit(f"{feature!r} in used or first_use({feature!r})")

    def object_creation_expression(self, node: Node, expected: Type | None) -> Value:
        type_node, body = part(node, "type"), of_type(node, "class_body")
        with self.operands():
            outer = None if node.children[0].type == "new" else self.hold(self.expression(node.children[0]))
            nested = outer and outer.type.klass and outer.type.klass.inherited_class(text_of(type_node))
            type_ = Type(nested.name, nested) if nested else self.resolve(type_node)
            klass = type_.klass
            abstract = klass and (klass.kind == "interface" or "abstract" in modifiers(klass.node))
            if not klass or type_.variable or klass.kind == "enum" or (abstract and not body):
                raise self.error("cannot_create", name=str(type_))
            diamond = type_node.type == "generic_type" and not type_.arguments
            if diamond and body and expected:
                type_ = replace(type_, arguments=expected.arguments)
            if klass.is_library and klass.name == "String":  # a string is made in one piece, by a factory
                return self.call(type_, None, "create", self.arguments(part(node, "arguments")))
            made = self.allocate(self.local_class(body, "anonymous", type_) if body else klass, outer)
            return self.construct(made, type_, part(node, "arguments"), expected if diamond else None, diamond)

    def enum_constant(self, node: Node, ordinal: int) -> Value:
        body = node.child_by_field_name("body")
        with self.operands():
            made = self.allocate(self.local_class(body, "anonymous", self.klass.type) if body else self.klass)
            name = self.literal(text_of(part(node, "name")), self.program.library_type("String"))
            self.emit(f"{made.code}.refs[:2] = {name.code}, {ordinal}")
            return self.construct(made, self.klass.type, node.child_by_field_name("arguments"))

    def allocate(self, klass: Class, outer: Value | None = None) -> Value:
        """A held object with only its enclosing instance and captured variables set."""
        self.initialize(klass)
        allocator = self.machine.constant(self.machine.objects.instance_allocator(klass, self.site()))
        made = self.hold(self.compute(f"{allocator}()", klass.type, ALLOCATION_STEPS))
        for field in klass.layout:
            if field.name == "this$0" and (field.owner.kind != "lambda" or field.owner.uses_outer):
                value = outer or self._outer_instance(field.type)
            elif field.name.startswith("val$") and (captured := self.variable(field.name[4:])):
                value = captured.load()
            else:
                continue
            self.emit(f"{made.code}.refs[{field.index}] = {value.code}")
            self.write_barrier(made, value)
        return made

    def _outer_instance(self, type_: Type) -> Value:
        for klass, instance in self.enclosing():
            if type_.klass in klass.ancestors:
                return instance()
        raise self.error("no_instance", name=str(type_))

    def construct(
        self, made: Value, type_: Type, arguments: Node | None, expected: Type | None = None, diamond: bool = False
    ) -> Value:
        """Runs a constructor of `type_` on the held object, then an anonymous subclass's initializers."""
        assert type_.klass and made.type.klass
        node, klass = self.node, type_.klass
        with self.operands():
            if klass.kind != "interface":
                given = self.arguments(arguments)
                self.node = node
                candidates = find_methods(type_, CONSTRUCTOR)
                if diamond:
                    candidates = [Candidate(c.method, {}, {**klass.variables, **c.free}) for c in candidates]
                method, values, bindings = self.prepare(type_, CONSTRUCTOR, candidates, given, expected)
                if diamond and (expected or any(not bindings[name].is_library("Object") for name in klass.variables)):
                    type_ = klass.type.substitute(bindings)
                if not is_trivial(method):
                    self.invoke(method, [replace(made), *values], VOID)
        if made.type.klass.kind == "anonymous" and made.type.klass is not self.klass:
            self.invoke(made.type.klass.methods[CONSTRUCTOR][0], [replace(made)], VOID)
            return replace(made)
        return replace(made, type=type_)

    def local_class(self, node: Node, kind: str = "", base: Type | None = None) -> Class:
        """It captures each local that its text names, and what the local classes that it names capture."""
        klass = Class(self.program, self.klass.source, node, self.klass, kind)
        klass.inner = not self.method.static and klass.kind not in ("enum", "record", "interface")
        klass.base, klass.visible = base, dict(self.types)
        klass.binary_name = self.machine.local_name(self.own_class(), klass)
        named = identifiers(node)
        named |= {x for name in named if name in self.types and (k := self.types[name].klass) for x in k.captured}
        if node.type == "lambda_expression":
            named -= set(lambda_parameters(node))
        usable = {
            name: local for name, local in self.locals.items() if name in named and self._is_set(local.slot, local.type)
        }
        klass.captured = {name: usable[name].type for name in sorted(usable)}
        if kind != "lambda":
            self.machine.check_later(klass)
        return klass

    def _is_set(self, slot: int, type_: Type) -> bool:
        return not type_.is_reference or self.state is None or slot in self.state

    def lambda_expression(self, node: Node, expected: Type | None) -> Value:
        """A class with one method, whose body is the lambda's or the call that a method reference stands for."""
        target = expected and functional_method(expected)
        if not expected or not target:
            raise self.error("needs_interface")
        types = target.types(len(target.method.parameters))
        names = lambda_parameters(node) if node.type == "lambda_expression" else [f"${i}" for i in range(len(types))]
        if len(names) != len(types):
            raise self.error("needs_interface")
        for index, parameter in enumerate(parts(of_type(node, "formal_parameters"))):
            if text_of(parameter).split()[0] != "var":
                types[index] = self.program.parameter(parameter, self.klass, self.types)[1]
        klass = self.local_class(node, "lambda", expected)
        returns = target.method.returns.substitute(target.bindings)
        body = node.child_by_field_name("body") or node
        method = Method(target.method.name, klass, node, list(zip(names, types, strict=True)), returns, body)
        klass.methods[method.name] = [method]
        self.machine.function(method)
        self.first_use("lambda")
        if not klass.captured and not klass.uses_outer:
            return Value(self.machine.constant(self.machine.objects.outside(klass)), expected, stable=True)
        with self.operands():
            return replace(self.allocate(klass), type=expected)

    def referenced_call(self, node: Node) -> Value:
        """The body of a method reference's lambda."""
        qualifier, member = node.children[0], node.children[-1]
        is_type = qualifier.type.endswith(("_type", "type_identifier"))
        found = self.resolve(qualifier) if is_type else self.value_or_class(qualifier)
        with self.operands():
            arguments: list[Argument] = [
                self.hold(self.local_place(self.locals[name]).load()) for name, _ in self.method.parameters
            ]
            name = text_of(member)
            if isinstance(found, Value):
                return self.call(found.type, self.hold(found), name, arguments, virtual=qualifier.type != "super")
            if member.type == "new":
                if not found.klass or found.klass.kind != "class" or found.is_library("String"):
                    raise self.klass.source.unsupported(node)
                made = self.allocate(found.klass)
                method, values, _ = self.prepare(found, CONSTRUCTOR, find_methods(found, CONSTRUCTOR), arguments, None)
                self.invoke(method, [replace(made), *values], VOID)
                return replace(made, type=found)
            static = any(
                c.method.static and len(c.method.parameters) == len(arguments) for c in find_methods(found, name)
            )
            if static or not arguments or not isinstance(first := arguments[0], Value):
                return self.call(found, None, name, arguments)
            return self.call(found if first.type.is_library("Object") else first.type, first, name, arguments[1:])

    def array_creation_expression(self, node: Node, _expected: Type | None) -> Value:
        dimensions = node.children_by_field_name("dimensions")
        sized = [parts(child)[-1] for child in dimensions if child.type == "dimensions_expr"]
        element = self.resolve(part(node, "type"))
        if not sized:
            return self.array_initializer(part(node, "value"), with_dimensions(element, node))
        type_ = array_of(element, len(sized) + sum(text_of(d).count("[") for d in dimensions if d.type == "dimensions"))
        with self.operands():
            lengths = [self.hold(self.typed(child, INT)) for child in sized]
        self.node = node
        return self._new_array(type_, [length.code for length in lengths])

    def _new_array(self, type_: Type, lengths: list[str]) -> Value:
        allocator = self.machine.objects.nested_array_allocator(type_, len(lengths), self.site())
        return self.compute(f"{self.machine.constant(allocator)}({', '.join(lengths)})", type_, ALLOCATION_STEPS)

    def array_initializer(self, node: Node, expected: Type | None) -> Value:
        if not expected or not expected.element:
            raise self.error("not_array", node, name=str(expected or "var"))
        return self.array_from(expected, parts(node))

    def array_from(self, type_: Type, elements: Sequence[Argument]) -> Value:
        assert type_.element
        with self.operands():
            array = self.hold(self._new_array(type_, [str(len(elements))]))
            for index, element in enumerate(elements):
                value = (
                    self.typed(element, type_.element)
                    if isinstance(element, Node)
                    else self.convert(replace(element), type_.element)
                )
                self.emit(f"{array.code}.cells[{index}] = {value.code}")
                self.write_barrier(array, value)
        return array


def lambda_parameters(node: Node) -> list[str]:
    parameters = part(node, "parameters")
    listed = [parameters] if parameters.type == "identifier" else parts(parameters)
    return [text_of(child.child_by_field_name("name") or child) for child in listed]


def is_trivial(constructor: Method) -> bool:
    """Whether calling it would do nothing."""
    klass = constructor.owner
    if constructor.body or any(f.value and not f.static for f in klass.fields.values()):
        return False
    inherited = klass.superclass.methods[CONSTRUCTOR] if klass.superclass else []
    return all(map(is_trivial, inherited)) and not any(member.type == "block" for member in klass.members)
