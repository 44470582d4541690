"""`nlg-server preview`."""

from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nlg_server.cli.loading import load_generator
from nlg_server.cli.options import ConfigOption, DatabaseOption, DomainOption
from nlg_server.cli.output import JsonOption, print_json

if TYPE_CHECKING:
    from nlg_server.service.bot import Bot
    from nlg_server.service.preview.scenes import Scene

_SHOWN = 8
_SHOWN_OF_MANY = 3


def _slots_option(name: str, help_text: str) -> Any:
    return typer.Option(name, metavar="SLOT[=VALUE]", help=f"{help_text} Repeatable.")


def preview(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="RESPONSE SLOT=VALUE",
            help="A response or task, then what the user just gave. A bare SLOT gets a sample.",
        ),
    ] = None,
    config: ConfigOption = None,
    domain: DomainOption = None,
    database: DatabaseOption = None,
    ask: Annotated[
        str | None,
        typer.Option(metavar="SLOT", help="The slot to ask for, in place of a response."),
    ] = None,
    task: Annotated[str | None, typer.Option(help="The running form, if several could be.")] = None,
    old: Annotated[list[str] | None, _slots_option("--old", "Given in an earlier turn.")] = None,
    corrected: Annotated[list[str] | None, _slots_option("--corrected", "Just changed.")] = None,
    empty: Annotated[
        bool, typer.Option("--empty", help="Use no samples: nothing is known.")
    ] = False,
    again: Annotated[
        int, typer.Option(min=0, max=9, metavar="N", help="It has just been asked N times in vain.")
    ] = 0,
    channel: Annotated[str | None, typer.Option(help="The user's channel.")] = None,
    top: Annotated[
        int | None, typer.Option("--top", "-n", min=1, help="How many sentences to show.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the tree, the scores and what was rejected.")
    ] = False,
    seed: Annotated[int, typer.Option(help="For the draw, and the canned variation.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Show ranked sentences for given slots. With no response, play each task with samples."""
    from nlg_server.cli.preview_text import preview_lines
    from nlg_server.service.preview import rankings, scenes

    bot, generator = load_generator(config, domain, database)
    words = list(words or ())
    names_a_slot = bool(words) and ("=" in words[0] or words[0] in _slots(bot))
    target = words.pop(0) if words and not (ask or names_a_slot) else None
    if target in bot.config.tasks:
        target, task = None, target
    try:
        if task:
            scenes.known("task", task, bot.config.tasks)
        if ask:
            scene = scenes.scene_for_slot(bot, ask, task)
        elif target:
            scene = scenes.scene_for_response(bot, target, task)
        if ask or target:
            chosen = [_staged(bot, scene, words, old or [], corrected or [], empty)]
        elif old or corrected or empty:
            raise scenes.SceneError("Name a response, or a slot with --ask.")
        else:
            chosen = _tours(bot, task, words)
        random = Random(seed)
        chosen = [replace(each, failures=again, channel=channel) for each in chosen]
        previews = [rankings.preview(bot, generator, s, random, explain=explain) for s in chosen]
    except scenes.SceneError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
    if as_json:
        cut = [replace(each, sentences=each.sentences[:top]) for each in previews]
        print_json(cut[0] if ask or target else cut)
    else:
        shown = top or (_SHOWN if len(previews) == 1 and not explain else _SHOWN_OF_MANY)
        typer.echo("\n\n".join("\n".join(preview_lines(each, shown)) for each in previews))


def _slots(bot: "Bot") -> list[str]:
    return [*(slot for task in bot.config.tasks.values() for slot in task.slots), *bot.domain.slots]


def _values(bot: "Bot", task: str | None, words: list[str]) -> dict[str, Any]:
    """`2`, `true` and `["a", "b"]` are read as JSON, and anything else as text."""
    import msgspec

    from nlg_server.service.preview.scenes import known, sample_values

    samples = sample_values(bot, task) if task else {}
    values = {}
    for word in words:
        slot, has_value, written = word.partition("=")
        known("slot", slot, _slots(bot))
        try:
            values[slot] = msgspec.json.decode(written)
        except (ValueError, msgspec.DecodeError, RecursionError):
            text = written.encode(errors="replace").decode()
            values[slot] = text if has_value else samples.get(slot, f"[{slot}]")
    return values


def _staged(
    bot: "Bot", scene: "Scene", new: list[str], old: list[str], corrected: list[str], empty: bool
) -> "Scene":
    from nlg_server.service.preview.scenes import with_samples

    if not (new or old or corrected or empty):
        return with_samples(bot, scene, {})
    # `date=Friday --old date` keeps Friday.
    words = sorted([*old, *corrected, *new], key=lambda word: "=" in word)
    return replace(
        scene,
        values=_values(bot, scene.task, words),
        old=[word.partition("=")[0] for word in old],
        corrected=[word.partition("=")[0] for word in corrected],
    )


def _tours(bot: "Bot", task: str | None, words: list[str]) -> "list[Scene]":
    from nlg_server.service.preview.scenes import SceneError, tour

    if not bot.config.tasks:
        raise SceneError("There is no task to play. Name a response, or a config with -c.")
    tasks = [task] if task else bot.config.tasks
    return [scene for each in tasks for scene in tour(bot, each, _values(bot, each, words))]
