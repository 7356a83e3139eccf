"""What a line needs of the machine: a class to be initialized, the function of a method, an allocation site."""

from gcwhy.simulator.java.classes import Class, Method
from gcwhy.simulator.java.compiler.context import MethodContext, Value
from gcwhy.simulator.java.objects import IN_LIBRARY, Site
from gcwhy.simulator.java.source import line_of
from gcwhy.simulator.java.types import VOID, Type


def initialize(ctx: MethodContext, klass: Class) -> None:
    """A class runs its static initializers when it is first used."""
    if not klass.ready and klass not in ctx.klass.ancestors and any(k.initializer for k in klass.ancestors):
        name = ctx.linker.constant(klass)
        ctx.emit(f"{name}.ready or initialize({name})")


def invoke(
    ctx: MethodContext, method: Method, arguments: list[Value], returns: Type, *, virtual: bool = False
) -> Value:
    """The arguments become the callee's locals, so the caller no longer holds them."""
    ctx.drop(*arguments)
    if virtual:
        target = f"{arguments[0].code}.klass.vtable[{ctx.linker.constant(method)}]"
    elif method.abstract:
        raise ctx.error("not_implemented", name=method.name, holder=method.owner.name)
    else:
        target = ctx.linker.symbol(method)
    result = ctx.compute(f"{target}({', '.join(value.code for value in arguments)})", returns, steps=3)
    return result if returns != VOID else Value("None", VOID, stable=True)


def site(ctx: MethodContext) -> Site:
    return IN_LIBRARY if ctx.klass.is_library else Site(ctx.label, line_of(ctx.node), ctx.klass.source.name)


def first_use(ctx: MethodContext, feature: str) -> None:
    """The JDK allocates for some features when they are first used."""
    if not ctx.klass.is_library:
        ctx.emit(f"{feature!r} in used or first_use({feature!r})")
