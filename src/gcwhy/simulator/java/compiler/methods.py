"""Whole methods, constructors and initializers."""

from dataclasses import replace

from tree_sitter import Node

from gcwhy.simulator.java.classes import CONSTRUCTOR, Field
from gcwhy.simulator.java.compiler.emitter import ALLOCATION_STEPS, Line, Value
from gcwhy.simulator.java.compiler.statements import Statements
from gcwhy.simulator.java.source import part, parts, text_of
from gcwhy.simulator.java.types import VOID


class MethodCompiler(Statements):
    def compile(self) -> list[Line]:
        """The lines of a Python function named `method`."""
        method = self.method
        receiver = [] if method.static else [("this", self.klass.type)]
        parameters = [self.declare(name, type_) for name, type_ in [*receiver, *method.parameters]]
        for parameter in parameters:
            self.assigned(parameter)
        self.emit("")
        if "native" in method.modifiers:
            self._native([self.local_place(parameter).load() for parameter in parameters])
        elif method.name == CONSTRUCTOR:
            self._constructor(parts(method.body))
        elif method.body is None:
            self._initializers(static=True)
        elif method.body.type == "block":
            self.statement(method.body)
        else:
            self._lambda_body(method.body)
        self.meter(0)
        header = f"def method({', '.join(f'v{parameter.slot}' for parameter in parameters)}):"
        prologue = ["global fuel", *(f"{flag} = False" for flag in self.flags)]
        first = replace(self.lines[0], steps=0)
        return [replace(first, depth=0, code=header), *(replace(first, code=code) for code in prologue), *self.lines]

    def constant_of(self, field: Field) -> Value | None:
        value = self.typed(field.value, field.type) if field.value else None
        return value if value and value.constant is not None and not self.lines else None

    def _lambda_body(self, body: Node) -> None:
        value = self.referenced_call(body) if body == self.method.node else self.expression(body, self.method.returns)
        self.leave(None if self.method.returns == VOID else value)

    def _native(self, arguments: list[Value]) -> None:
        """Strings go in and come out as Python's own."""
        function = self.machine.constant(self.machine.native(self.method))
        codes = [value.code + ".payload" * value.type.is_library("String") for value in arguments]
        code = f"{function}({', '.join(codes)})"
        if self.method.returns.is_library("String"):
            objects = self.machine.objects
            maker = objects.outside_string if self.klass.name == "Vm" else objects.string_allocator(self.site())
            code = f"{self.machine.constant(maker)}({code})"
        self.emit(f"return {code}", ALLOCATION_STEPS if self.method.returns.is_reference else 5)

    def _constructor(self, statements: list[Node]) -> None:
        explicit = statements.pop(0) if statements and statements[0].type == "explicit_constructor_invocation" else None
        delegates = explicit is not None and text_of(part(explicit, "constructor")) == "this"
        called = self.klass if delegates else self.klass.superclass
        # An anonymous class's creator has run the superclass's constructor.
        if called and self.klass.kind != "anonymous":
            self.node = explicit or self.node
            this = self.instance_of(self.klass)
            self.construct(this, self.klass.ancestors[called], explicit and part(explicit, "arguments"))
        if not delegates:
            parameters, self.locals = self.locals, type(self.locals)()
            self._initializers(static=False)
            self.locals = parameters
        for statement in statements:
            self.statement(statement)

    def _initializers(self, *, static: bool) -> None:
        """Field initializers and blocks, in the order written."""
        fields = iter(self.klass.fields.values())
        for member in self.klass.members:
            if member.type == ("static_initializer" if static else "block"):
                self.statement(parts(member)[0] if static else member)
            declarators = [member] if member.type == "enum_constant" else member.children_by_field_name("declarator")
            for _, field in zip(declarators, fields, strict=False):
                if field.value and field.static == static:
                    self._initialize_field(field, field.value)

    def _initialize_field(self, field: Field, node: Node) -> None:
        self.node = node
        with self.labelled(field.name):
            value = (
                self.enum_constant(node, field.index) if node.type == "enum_constant" else self.typed(node, field.type)
            )
        place = self.field_place(field, field.type, None if field.static else self.instance_of(self.klass))
        assert place.store
        place.store(value)
