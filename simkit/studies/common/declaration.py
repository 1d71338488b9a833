"""How a study declares itself, and the Python function that follows from that."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, ParamSpec, TypeVar, cast, get_type_hints

from simkit.inputs import arguments
from simkit.kit.internal.numpy_values import without_numpy
from simkit.studies.common.flags import Declared, declared_by
from simkit.studies.common.options import Sharding, StudyOptions
from simkit.studies.common.result import Result

Arguments = ParamSpec("Arguments")
OptionsT = TypeVar("OptionsT", bound=StudyOptions)
PlanT = TypeVar("PlanT")
ResultT = TypeVar("ResultT", bound=Result[Any])


@dataclass(frozen=True)
class Study(Generic[Arguments, OptionsT, PlanT, ResultT]):
    """A study plans, then executes.

    `plan` reads and checks every option, raises any InputError, and writes nothing. An experiment calls
    it for all its steps before it executes the first. `execute` does the work.
    """

    options: Callable[Arguments, OptionsT]  # the class Options of the study's options.py
    plan: Callable[[OptionsT], PlanT]
    execute: Callable[[PlanT], ResultT]
    result: type[ResultT]  # `load` makes one from a saved summary
    is_step: bool = True  # whether an experiment file may name it
    # For a study that takes --shard: the workloads to divide, by the subfolder of --out that each saves in.
    divided: Callable[[PlanT], dict[str, Any]] = lambda plan: {}

    @property
    def name(self) -> str:
        """That of its folder."""
        return self.options.__module__.split(".")[-2]

    def answer(self, options: OptionsT) -> ResultT:
        if isinstance(options, Sharding) and options.shard is not None:
            from simkit.studies.common import shards

            shards.read_shard(options)
            plan: Any = self.plan(options)
            return cast(ResultT, shards.play_shard(self.name, options, self.divided(plan), plan.out))
        return self.execute(self.plan(options))

    @cached_property
    def function(self) -> Callable[Arguments, ResultT]:
        """`simkit.NAME`, with the signature and the docstring that help() shows."""
        options_class = cast(type, self.options)
        declared = declared_by(options_class)
        hints = get_type_hints(options_class, localns=vars(arguments))
        signature = inspect.Signature(
            [_parameter(each, hints[each.name]) for each in declared], return_annotation=self.result
        )

        def function(*args: Arguments.args, **kwargs: Arguments.kwargs) -> ResultT:
            try:
                signature.bind(*args, **kwargs)
            except TypeError as error:
                raise TypeError(f"{self.name}() {error}") from None
            return self.answer(self.options(*without_numpy(args), **without_numpy(kwargs)))

        function.__module__ = "simkit"
        function.__name__ = function.__qualname__ = self.name
        function.__doc__ = self._docstring(declared)
        function.__annotations__ = hints | {"return": self.result}
        function.__signature__ = signature  # type: ignore[attr-defined]
        return function

    def _docstring(self, declared: list[Declared]) -> str:
        lines = [inspect.getdoc(self.options) or "", ""]
        lines += [f"The arguments are the flags of `simkit {self.name}`.", "", "Args:"]
        lines += [_indented(f"{each.name}: {_explained(each)}") for each in declared]
        lines += ["", "Returns:", textwrap.indent(inspect.getdoc(self.result) or "", "    ")]
        lines += ["", "Raises:", _indented("InputError: An argument is wrong, and no game was played.")]
        return "\n".join(lines)


def _parameter(declared: Declared, hint: Any) -> inspect.Parameter:
    if declared.is_required:
        return inspect.Parameter(declared.name, inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=hint)
    kind = (
        inspect.Parameter.POSITIONAL_OR_KEYWORD
        if declared.flag.is_argument
        else inspect.Parameter.KEYWORD_ONLY
    )
    return inspect.Parameter(declared.name, kind, default=declared.default, annotation=hint)


def _explained(declared: Declared) -> str:
    sentences = [declared.flag.help]
    if declared.flag.repeats:
        sentences.append("It takes one value or a list.")
    if declared.flag.usually:
        sentences.append(f"Default: {declared.flag.usually}.")
    return " ".join(sentences)


def _indented(text: str) -> str:
    return textwrap.fill(text, 100, initial_indent="    ", subsequent_indent="        ")
