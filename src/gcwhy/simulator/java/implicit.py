"""The members that javac writes for an enum or a record, and that Lombok writes for its annotations, as Java text."""

from tree_sitter import Node

from gcwhy.simulator.java.source import Source, annotations, modifiers, part, parts, text_of

_LOGGERS = {"Slf4j", "Log4j", "Log4j2", "Log", "CommonsLog"}

Fields = dict[str, str]  # name to type


def implicit_members(kind: str, declaration: Node, members: list[Node], source: Source) -> str:
    if kind == "anonymous":
        return ""
    name = text_of(part(declaration, "name"))
    if kind == "record":
        return _record(name, declaration, members, source)
    lombok = _lombok(name, declaration, members) if "lombok" in source.text else ""
    return _enum(name, members) + lombok if kind == "enum" else lombok


def _enum(name: str, members: list[Node]) -> str:
    constants = ", ".join(text_of(part(member, "name")) for member in members if member.type == "enum_constant")
    return (
        f"static {name}[] values() {{ return new {name}[] {{{constants}}}; }}"
        f"static {name} valueOf(String s) {{ for ({name} e : values()) if (e.name().equals(s)) return e;"
        f' throw new IllegalArgumentException("No enum constant {name}." + s); }}'
    )


def _record(name: str, declaration: Node, members: list[Node], source: Source) -> str:
    components = parts(part(declaration, "parameters"))
    if odd := next((node for node in components if node.type != "formal_parameter"), None):
        raise source.unsupported(odd)
    fields = {text_of(part(node, "name")): text_of(part(node, "type")) for node in components}
    checks = [text_of(part(member, "body")) for member in members if member.type == "compact_constructor_declaration"]
    methods = {(name, len(fields)): _constructor(name, fields, "".join(checks)), **_as_value(name, fields, "[]")}
    methods |= {(field, 0): f"public {type_} {field}() {{ return {field}; }}" for field, type_ in fields.items()}
    return "".join(f"final {type_} {field};" for field, type_ in fields.items()) + _unwritten(methods, members)


def _lombok(name: str, declaration: Node, members: list[Node]) -> str:
    marks = annotations(declaration)
    fields: Fields = {}
    required: Fields = {}
    methods: dict[tuple[str, int], str] = {}
    for member in members:
        if member.type != "field_declaration" or "static" in modifiers(member):
            continue
        wanted, final = marks | annotations(member), "final" in modifiers(member) or "Value" in marks
        for declarator in member.children_by_field_name("declarator"):
            field = text_of(part(declarator, "name"))
            type_ = text_of(part(member, "type")) + ("[]" if declarator.child_by_field_name("dimensions") else "")
            fields[field] = type_
            if final and not declarator.child_by_field_name("value"):
                required[field] = type_
            title = field[0].upper() + field[1:]
            getter, setter = f"is{title}" if type_ == "boolean" else f"get{title}", f"set{title}"
            if wanted & {"Data", "Value", "Getter"}:
                methods[getter, 0] = f"{type_} {getter}() {{ return {field}; }}"
            if wanted & {"Data", "Setter"} and not final:
                methods[setter, 1] = f"void {setter}({type_} {field}) {{ this.{field} = {field}; }}"
    for signature, text in _as_value(name, fields, "()").items():
        if marks & {"Data", "Value", "ToString" if signature[0] == "toString" else "EqualsAndHashCode"}:
            methods[signature] = text
    choices = {"NoArgsConstructor": {}, "RequiredArgsConstructor": required, "AllArgsConstructor": fields}
    constructors = [parameters for mark, parameters in choices.items() if mark in marks]
    if not constructors and required and marks & {"Data", "Value"}:
        constructors = [required]
    methods |= {(name, len(parameters)): _constructor(name, parameters) for parameters in constructors}
    logger = f"static final org.slf4j.Logger log = org.slf4j.LoggerFactory.getLogger({name}.class);"
    return _unwritten(methods, members) + (logger if marks & _LOGGERS else "")


def _constructor(name: str, fields: Fields, checks: str = "") -> str:
    parameters = ", ".join(f"{type_} {field}" for field, type_ in fields.items())
    return f"{name}({parameters}) {{ {checks} {''.join(f'this.{field} = {field};' for field in fields)} }}"


def _as_value(name: str, fields: Fields, brackets: str) -> dict[tuple[str, int], str]:
    shown = ' + ", '.join(f'{field}=" + {field}' for field in fields) or '"'
    same = "".join(f" && java.util.Objects.equals({field}, r$.{field})" for field in fields)
    hashed = "".join(f"h$ = 31 * h$ + java.util.Objects.hashCode({field});" for field in fields)
    return {
        ("toString", 0): f'public String toString() {{ return "{name}{brackets[0]}{shown} + "{brackets[1]}"; }}',
        ("equals", 1): f"public boolean equals(Object o$) {{ return o$ instanceof {name} r${same}; }}",
        ("hashCode", 0): f"public int hashCode() {{ int h$ = 0; {hashed} return h$; }}",
    }


def _unwritten(methods: dict[tuple[str, int], str], members: list[Node]) -> str:
    """`methods` is keyed by name and number of parameters."""
    written = {
        (text_of(part(member, "name")), len(parts(part(member, "parameters"))))
        for member in members
        if member.type in ("method_declaration", "constructor_declaration")
    }
    return "".join(text for signature, text in methods.items() if signature not in written)
